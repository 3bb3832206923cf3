// Writes communities. $nodes: internal ids, $community and $team, as parallel lists.
UNWIND range(0, size($nodes) - 1) AS i
MATCH (mention) WHERE id(mention) = $nodes[i]
SET mention.community = $community[i], mention.team = $team[i]
