// The files that records came from, in one row. No parameters.
MATCH (record:Record)
RETURN collect(DISTINCT record.source) AS sources
