// Retires the people whom no mention refers to, as after an edit by hand. No parameters.
MATCH (person:Person) WHERE NOT EXISTS { (person)<-[:REFERS_TO]-() }
CREATE (:FormerId {id: person.id})
DETACH DELETE person
