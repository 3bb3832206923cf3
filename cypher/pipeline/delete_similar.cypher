// Deletes the SIMILAR_TO that leave some mentions. $nodes: their internal ids.
MATCH (mention:Mention)-[edge:SIMILAR_TO]->(:Mention) WHERE id(mention) IN $nodes
DELETE edge
