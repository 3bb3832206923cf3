// Clears what an earlier resolve decided. $relinked: internal ids of the mentions whose SAME_AS and
// NEAR_MISS go; $moved: those whose REFERS_TO goes.
CALL () {
  MATCH (mention)-[link:SAME_AS|NEAR_MISS]-() WHERE id(mention) IN $relinked
  DELETE link
}
CALL () {
  MATCH (mention)-[reference:REFERS_TO]->() WHERE id(mention) IN $moved
  DELETE reference
}
