package winnow.temporal;

import static java.util.stream.Collectors.joining;

import io.grpc.Status;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.api.operatorservice.v1.AddSearchAttributesRequest;
import io.temporal.api.operatorservice.v1.OperatorServiceGrpc;
import io.temporal.api.workflowservice.v1.CountWorkflowExecutionsRequest;
import java.util.List;
import java.util.concurrent.TimeUnit;
import winnow.workflows.Visibility;
import winnow.workflows.format.Text;

/** Winnow's search attributes. A run that sets one that is not registered is stuck. */
public final class SearchAttributeSetup {
  public static final List<String> NAMES =
      List.of(Visibility.DATE.getName(), Visibility.STATE.getName());

  /** Asked through a query, since Temporal Cloud does not let a worker list them. */
  public static List<String> missing(Server server) {
    return areKnown(server, NAMES)
        ? List.of()
        : NAMES.stream().filter(name -> !areKnown(server, List.of(name))).toList();
  }

  private static boolean areKnown(Server server, List<String> names) {
    CountWorkflowExecutionsRequest request =
        CountWorkflowExecutionsRequest.newBuilder()
            .setNamespace(server.namespace())
            .setQuery(names.stream().map(name -> name + "='none'").collect(joining(" AND ")))
            .build();
    return server
        .askUnless(Status.Code.INVALID_ARGUMENT, stub -> stub.countWorkflowExecutions(request))
        .isPresent();
  }

  public static void register(Server server) {
    List<String> missing = missing(server);
    if (missing.isEmpty()) {
      return;
    }
    AddSearchAttributesRequest.Builder request =
        AddSearchAttributesRequest.newBuilder().setNamespace(server.namespace());
    missing.forEach(
        name -> request.putSearchAttributes(name, IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD));
    try {
      var unused =
          server.ask(
              stub ->
                  OperatorServiceGrpc.newBlockingStub(stub.getChannel())
                      .withDeadlineAfter(20, TimeUnit.SECONDS)
                      .addSearchAttributes(request.build()));
    } catch (TemporalException e) {
      if (!missing(server).isEmpty()) { // Or another worker has just done it.
        throw new TemporalException(
            e.getMessage()
                + " Winnow could not register its search attributes. Have an admin run: temporal operator search-attribute create --namespace "
                + Text.shellWord(server.namespace())
                + missing.stream()
                    .map(name -> " --name " + name + " --type Keyword")
                    .collect(joining()),
            e);
      }
    }
  }

  private SearchAttributeSetup() {}
}
