// Every decision in brief, oldest first, with the people that it now concerns. $absent: what opens the id
// of a mention that is not in the graph.
MATCH (decision:Decision)
WITH decision, coalesce(decision.same, []) + coalesce(decision.others, []) + coalesce(decision.about, []) AS ids
RETURN decision.id AS id, decision.kind AS kind, decision.summary AS summary, decision.who AS who,
  decision.when AS when, coalesce(decision.reason, '') AS reason, decision.undone AS undone,
  decision.undone_by AS undone_by, size(ids) AS mentions, size([id IN ids WHERE id STARTS WITH $absent]) AS absent,
  COLLECT {
    UNWIND ids AS id
    MATCH (:Mention {id: id})-[:REFERS_TO]->(person:Person)
    RETURN DISTINCT person.id
  } AS people
ORDER BY when, id
