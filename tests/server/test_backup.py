NOTES = "MATCH (a:Note)-[:THEN]->(b) RETURN a.text + b.text"


def test_round_trip_and_nothing_lost_on_the_way(own, ask, db, tmp_path):
    source, target, file = own("source"), own("target"), tmp_path / "graph.dump"
    assert "no database" in db(source, "backup", file).stderr
    ask(source, "CREATE CONSTRAINT note FOR (note:Note) REQUIRE note.text IS UNIQUE")
    ask(source, "CREATE (:Note {text: 'a'})-[:THEN]->(:Note {text: 'ب'})")
    assert "Cannot write" in db(source, "backup", tmp_path / "absent" / "graph.dump").stderr
    assert "2 nodes" in db(source, "backup", file).stderr
    assert "--overwrite" in db(source, "backup", file).stderr

    ask(target, "CREATE (:Note {text: 'c'})-[:THEN]->(:Note {text: 'd'})")
    db(target, "start")
    assert "--replace" in db(target, "restore", file).stderr
    cut = tmp_path / "cut.dump"
    cut.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert "changed nothing" in db(target, "restore", cut, "--replace").stderr
    assert ask(target, NOTES) == ["cd"]

    assert db(target, "restore", file, "--replace").exit_code == 0
    assert target.stays()
    assert ask(target, NOTES) == ["aب"]
    assert ask(target, "SHOW CONSTRAINTS YIELD name") == ["note"]

    target.stop()
    target.data.rename(target.replaced_data)  # where a restore that is killed at the worst moment leaves it
    assert ask(target, NOTES) == ["aب"]
