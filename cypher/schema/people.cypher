// Indexes on people. They are made after the first people are written, which is quicker. No parameters.
CREATE CONSTRAINT namesakes_person IF NOT EXISTS FOR (person:Person) REQUIRE person.id IS UNIQUE;
CREATE CONSTRAINT namesakes_former_id IF NOT EXISTS FOR (former:FormerId) REQUIRE former.id IS UNIQUE;
CREATE FULLTEXT INDEX namesakes_person_terms IF NOT EXISTS FOR (person:Person) ON EACH [person.terms]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE CONSTRAINT namesakes_decision IF NOT EXISTS FOR (decision:Decision) REQUIRE decision.id IS UNIQUE;
CREATE INDEX namesakes_person_odd IF NOT EXISTS FOR (person:Person) ON (person.odd);
CREATE INDEX namesakes_join_stake IF NOT EXISTS FOR ()-[link:SAME_AS]-() ON (link.stake);
CREATE INDEX namesakes_miss_stake IF NOT EXISTS FOR ()-[link:NEAR_MISS]-() ON (link.stake);
