// People with the mentions and SAME_AS that make each of them. $name: a list of person ids.
UNWIND $name AS id
MATCH reference = (:Person {id: id})<-[:REFERS_TO]-(mention)
OPTIONAL MATCH link = (mention)-[:SAME_AS]->()
RETURN reference, link LIMIT 1000
