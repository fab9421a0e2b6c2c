import subprocess
import sys

CLOSE_WHILE_SENDING = """
import time
from derelict.session.workers import Workers

workers = Workers(1)
results = [workers.submit(bytes, 30_000_000) for _ in range(8)]
results[0].result()
time.sleep(0.03)
workers.close()
"""


def test_workers_can_be_closed_while_a_large_result_is_on_its_way():
    assert subprocess.run([sys.executable, "-c", CLOSE_WHILE_SENDING], timeout=60).returncode == 0
