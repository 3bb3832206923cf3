// People with their mentions and documents, the newest first. $name: a list of person ids.
UNWIND $name AS id
MATCH path = (:Person {id: id})<-[:REFERS_TO]-()-[:APPEARS_IN]->(document)
RETURN path ORDER BY coalesce(document.year, 0) DESC LIMIT 500
