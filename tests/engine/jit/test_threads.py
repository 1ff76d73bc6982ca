import os
import threading

import pytest

from keypeg.engine.control import Control, StoppedError
from keypeg.engine.jit.compiler import kernel
from keypeg.engine.jit.threads import run_each, run_one, stop_array
from keypeg.engine.jit.vectors import is_set


@kernel()
def spin(stop):
    while not is_set(stop):
        pass


def test_results_come_in_the_order_of_the_items():
    assert run_each(lambda number: -number, range(50), 4, Control()) == list(range(0, -50, -1))


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ValueError])
def test_a_failure_ends_a_compiled_loop_and_the_control_can_be_used_again(failure):
    spin(stop_array(Control(stop_flag=bytearray([1]))))  # compiled beforehand
    control, ended = Control(), threading.Event()

    def work(_):
        spin(stop_array(control))
        ended.set()

    def fail():
        raise failure

    with pytest.raises(failure):
        run_each(work, [1], 1, control, on_tick=fail)
    assert ended.is_set()
    assert run_one(os.getpid, control) == os.getpid()


def test_a_compile_can_be_stopped_and_started_again():
    @kernel(inner=True)
    def double(number):
        return 2 * number

    control = Control()

    def stop_and_compile():
        control.stop()
        double.compile("(int64,)")

    with pytest.raises(StoppedError):
        run_one(stop_and_compile, control)
    assert not double.signatures
    run_one(lambda: double.compile("(int64,)"), Control())
    assert double.signatures
