from tests.recipes import examples


def test_failed_ci_outlasts_a_kill_at_each_stage(cluster):
    with examples.switched_on(cluster) as stand_ins:
        node = examples.prepare(cluster.serve())
        node.constants["routesapp.running.engines.cluster.engine.SILENCE"] = 2
        node.constants["routesapp.running.engines.cluster.engine.SETTLE"] = 0.2
        node.constants["routesapp.running.engines.cluster.worker.HEARTBEAT"] = 0.2
        examples.drill_failed_ci(node.start(), *stand_ins)
