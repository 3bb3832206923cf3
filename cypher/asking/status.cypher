// How much the graph holds. Each is a count that Neo4j keeps, so nothing is scanned. No parameters.
RETURN COUNT { (:Record) } AS records, COUNT { (:Document) } AS documents, COUNT { (:Mention) } AS mentions,
  COUNT { ()-[:REFERS_TO]->() } AS resolved, COUNT { (:Person) } AS people, COUNT { (:Decision) } AS decisions
