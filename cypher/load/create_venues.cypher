// Makes the venues that do not exist yet. $names: a list.
UNWIND $names AS name
MERGE (:Venue {name: name})
