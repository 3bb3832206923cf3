// Whether any record came from a file. $source: the file's full path.
RETURN EXISTS { (:Record {source: $source}) } AS found
