import multiprocessing
import sys
import threading

import numpy as np
import pytest

PIXELS = np.full((200_000, 2), 50.5)


def test_a_batch_releases_the_gil_and_keeps_its_scene(scene, view):
    """With no switching by time, the other thread can run only if the batch lets go."""
    answers = []
    worker = threading.Thread(target=lambda: answers.append(scene.pick_pixels(view, PIXELS)))
    # The first call imports, which also lets go.
    scene.pick_pixels(view, PIXELS[:1])
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        ran_meanwhile = not answers
        scene.remove(0)
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile
    assert (answers[0].object == 0).all()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads(scene, view):
    def batch():
        assert scene.pick_pixels(view, PIXELS[:1000]).found.all()

    batch()
    child = multiprocessing.get_context("fork").Process(target=batch, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
