from bt_studio.recordings.models import Recording
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec
from simulation.trees import compile_tree, to_text


def test_a_recorded_game_is_the_one_that_evaluation_plays(api, finished_run):
    choice = {"run": finished_run.pk, "generation": 1, "individual": 4, "seed": 77}
    saved = api.post("/api/recordings/play/", choice).json()
    tree = finished_run.generations.get(number=1).unpack().individuals[3].tree
    game = finished_run.read_spec().load_game()
    [outcome] = game.play(compile_tree(tree, game.vocabulary), game.scenarios([77], finished_run.opponent))
    assert (saved["score"], saved["ticks"]) == (outcome["score"], outcome["ticks"])
    document = Recording.objects.get().document()
    assert (document.players[0].tree, document.seed) == (to_text(tree), 77)


def test_the_page_defaults_to_the_latest_fittest_and_pins_it(client, owner, finished_run):
    client.force_login(owner)
    response = client.get(f"/runs/{finished_run.pk}/watch/?generation=&individual=&tick=5")
    fittest = finished_run.generations.get(number=4).unpack().best_index + 1
    assert response.context["socket"].endswith(f"?generation=4&individual={fittest}&seed=1")


def test_a_download_stores_nothing_and_equals_the_saved_game(api, client, viewer, finished_run):
    client.force_login(viewer)
    download = client.get(f"/runs/{finished_run.pk}/watch/download/?seed=0").getvalue()
    assert not Recording.objects.exists()
    api.post("/api/recordings/play/", {"run": finished_run.pk, "seed": 0})
    assert Recording.objects.get().document().to_bytes() == download


def test_a_wrong_choice_names_its_field(api, client, owner, finished_run):
    client.force_login(owner)
    wrong = [
        ("generation", 5),
        ("generation", 0),
        ("individual", 13),
        ("seed", -1),
        ("seed", 2**53),
        ("seed", "x"),
    ]
    for field, value in wrong:
        assert list(api.post("/api/recordings/play/", {"run": finished_run.pk, field: value}).json()) == [
            field
        ]
        for tail in ("", "download/"):
            page = client.get(f"/runs/{finished_run.pk}/watch/{tail}", {field: value})
            assert (page.status_code, page.context["error"].field) == (400, field)
    assert not Recording.objects.exists()


def test_a_run_without_a_generation_says_so(client, owner, queued_run):
    client.force_login(owner)
    assert "has not finished" in client.get(f"/runs/{queued_run.pk}/watch/").text


def test_only_writers_save(api_as, client, viewer, outsider, finished_run):
    clients = (api_as(viewer), api_as(outsider), client)
    responses = [each.post("/api/recordings/play/", {"run": finished_run.pk}) for each in clients]
    assert [each.status_code for each in responses] == [403, 404, 401]
    assert not Recording.objects.exists()


def test_watching_a_run_belongs_to_runs_in_the_navigation(client, owner, finished_run):
    client.force_login(owner)
    page = client.get(f"/runs/{finished_run.pk}/watch/").content.decode()
    assert 'aria-current="page">Runs' in page
    assert page.count('aria-current="page"') == 1


def test_any_opponent_of_a_mix_and_any_test_map_can_be_watched(api, client, owner, project):
    settings = {"population": 4, "generations": 1, "games": 2, "turn_limit": 20}
    ranges = {"map_range": "1-2", "test_map_range": "3-4"}
    spec = RunSpec.build(game="planetwars", opponent="bully,rage", settings=settings, **ranges)
    run = run_in_terminal(start_run(project, spec, user=owner, in_terminal=True), lambda _: None)
    choice = {"opponent": "rage", "map": "galaxy4.txt"}
    client.force_login(owner)
    page = client.get(f"/runs/{run.pk}/watch/", choice)
    assert 'value="rage" selected' in page.text
    assert "selected>galaxy4.txt (test)<" in page.text
    assert ">galaxy1.txt<" in page.text
    assert page.context["socket"].endswith("opponent=rage&seed=1&map=galaxy4.txt")
    for asked, played in [(choice, ("rage", "galaxy4.txt")), ({}, ("bully", "galaxy1.txt"))]:
        saved = api.post("/api/recordings/play/", {"run": run.pk, **asked}).json()
        document = Recording.objects.get(pk=saved["id"]).document()
        assert (document.players[1].name, document.maps[0].name) == played
    assert list(api.post("/api/recordings/play/", {"run": run.pk, "opponent": "dual"}).json()) == ["opponent"]
