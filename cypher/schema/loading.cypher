// The indexes that loading looks things up by. No parameters.
CREATE CONSTRAINT namesakes_document IF NOT EXISTS FOR (document:Document) REQUIRE document.id IS UNIQUE;
CREATE CONSTRAINT namesakes_venue IF NOT EXISTS FOR (venue:Venue) REQUIRE venue.name IS UNIQUE;
CREATE INDEX namesakes_record_id IF NOT EXISTS FOR (record:Record) ON (record.id);
CREATE INDEX namesakes_record_doi IF NOT EXISTS FOR (record:Record) ON (record.doi);
CREATE INDEX namesakes_record_pmid IF NOT EXISTS FOR (record:Record) ON (record.pmid);
CREATE INDEX namesakes_record_title IF NOT EXISTS FOR (record:Record) ON (record.title);
CREATE INDEX namesakes_record_source_id IF NOT EXISTS FOR (record:Record) ON (record.source_id);
