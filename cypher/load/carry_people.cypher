// Gives the mentions of a changed document the people that they had before. $pairs: [mention id, person id].
UNWIND $pairs AS pair
MATCH (mention:Mention {id: pair[0]}), (person:Person {id: pair[1]})
CREATE (mention)-[:REFERS_TO]->(person)
