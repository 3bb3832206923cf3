// The communities of the mentions that have them, in one row. No parameters.
MATCH (mention:Mention) WHERE mention.community IS NOT NULL
RETURN collect(id(mention)) AS nodes, collect(mention.community) AS community,
  collect(coalesce(mention.team, -1)) AS team
