// The names of the indexes that exist, and of those that are still being filled. No parameters.
SHOW INDEXES YIELD name, state
RETURN collect(name) AS names, collect(CASE state WHEN 'POPULATING' THEN name END) AS filling
