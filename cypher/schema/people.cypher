// Indexes on people. They are made after the first people are written, which is quicker. No parameters.
CREATE CONSTRAINT namesakes_person IF NOT EXISTS FOR (person:Person) REQUIRE person.id IS UNIQUE;
CREATE CONSTRAINT namesakes_former_id IF NOT EXISTS FOR (former:FormerId) REQUIRE former.id IS UNIQUE;
CREATE FULLTEXT INDEX namesakes_person_terms IF NOT EXISTS FOR (person:Person) ON EACH [person.terms]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
