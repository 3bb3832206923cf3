// Indexes on what was loaded. They are made after the first load, which is quicker. No parameters.
CREATE CONSTRAINT namesakes_mention IF NOT EXISTS FOR (mention:Mention) REQUIRE mention.id IS UNIQUE;
CREATE INDEX namesakes_mention_orcid IF NOT EXISTS FOR (mention:Mention) ON (mention.orcid);
