// The community of each of a person's mentions. $person: an id.
MATCH (:Person {id: $person})<-[:REFERS_TO]-(mention)
RETURN collect([mention.id, mention.community]) AS pairs
