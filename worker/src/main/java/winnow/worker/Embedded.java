package winnow.worker;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.operations.health.Announcer;
import winnow.temporal.SearchAttributeSetup;
import winnow.workflows.format.Json;

/** An in-process Temporal server with a worker, for one collection. Only the ledger outlives it. */
public final class Embedded {
  private final TestWorkflowEnvironment server;
  private final Engine engine;
  private final Announcer announcer;

  public Embedded(Config config, Ledger ledger) {
    engine = new Engine(config, ledger, new SimpleMeterRegistry());
    announcer = new Announcer(ledger);
    server =
        TestWorkflowEnvironment.newInstance(
            options()
                .setWorkerFactoryOptions(Engine.factoryOptions(config))
                .setUseTimeskipping(false)
                .build());
    engine.start(server.getWorkerFactory());
    // Results of earlier runs come first, or this run would skip their users.
    engine.overdueLookups().ifPresent(OverdueLookups::catchUp);
  }

  static TestEnvironmentOptions.Builder options() {
    TestEnvironmentOptions.Builder options =
        TestEnvironmentOptions.newBuilder()
            .setWorkflowClientOptions(
                WorkflowClientOptions.newBuilder().setDataConverter(Json.CONVERTER).build());
    SearchAttributeSetup.NAMES.forEach(
        name -> options.registerSearchAttribute(name, IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD));
    return options;
  }

  public WorkflowClient client() {
    return server.getWorkflowClient();
  }

  /** {@code last} runs once no call is in flight, and its events are still delivered. */
  public void stop(Runnable last) {
    try {
      engine.stopSending();
      last.run();
      announcer.announceShortfalls();
    } finally {
      engine.close();
      server.close();
    }
  }
}
