// What the standing decisions say, oldest first. $mentions: only those on one of these ids; null for all.
MATCH (decision:Decision) WHERE decision.undone IS NULL
  AND ($mentions IS NULL OR any(ids IN [decision.same, decision.others, decision.about]
    WHERE any(id IN coalesce(ids, []) WHERE id IN $mentions)))
RETURN decision.id AS id, decision.kind AS kind, decision.who AS who, decision.when AS when,
  decision.reason AS reason, decision.summary AS summary, decision.name AS name,
  decision.same AS same, decision.others AS others, decision.about AS about
ORDER BY when, id
