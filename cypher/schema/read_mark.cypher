// The node that marks the database as ours, and whether someone else's nodes bear our labels. No parameters.
OPTIONAL MATCH (mark:Namesakes)
RETURN properties(mark) AS mark,
  EXISTS { (:Person) } OR EXISTS { (:Document) } OR EXISTS { (:Mention) } OR EXISTS { (:Venue) }
    OR EXISTS { (:Record) } OR EXISTS { (:Decision) } OR EXISTS { (:FormerId) } AS occupied
