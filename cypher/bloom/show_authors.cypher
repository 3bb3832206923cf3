// The authors of the selected documents. $nodes: element ids.
MATCH path = (document:Document)<-[:APPEARS_IN]-()-[:REFERS_TO]->() WHERE elementId(document) IN $nodes
RETURN path LIMIT 200
