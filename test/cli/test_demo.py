import subprocess

from test.support.live import ASSIST


def test_the_demo_plays_its_three_episodes_over_ros():
    done = subprocess.run([ASSIST, "demo"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    story = ["morning pills: prompt", "The robot says", "morning pills: dose taken"]
    story += ["stove left on: prompt", "night wandering: call daughter", "per week"]
    rest = done.stdout
    for words in story:
        assert words in rest
        rest = rest[rest.index(words) :]
