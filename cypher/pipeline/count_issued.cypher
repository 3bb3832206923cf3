// Counts new ids on the mark, so that `check` can tell when one has vanished. $count: how many.
MATCH (mark:Namesakes)
SET mark.issued = coalesce(mark.issued, 0) + $count
