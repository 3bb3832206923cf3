// Indexes that only questions need: library/experts and library/members. No parameters.
CREATE INDEX namesakes_mention_community IF NOT EXISTS FOR (mention:Mention) ON (mention.community);
CREATE FULLTEXT INDEX namesakes_document_topic IF NOT EXISTS FOR (document:Document)
  ON EACH [document.title, document.keywords] OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
