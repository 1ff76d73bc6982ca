from keypeg.engine.jit.patience import Patience


def test_numpy_serves_many_jobs_but_not_work_in_bulk():
    patience = Patience()
    lasted = [patience.lasts() for _ in range(1000)]
    assert all(lasted[:50])
    assert not any(lasted[500:])


def test_a_kernel_that_has_been_used_serves_all_later_jobs():
    patience = Patience()
    patience.end()
    assert not patience.lasts()
