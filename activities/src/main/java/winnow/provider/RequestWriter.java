package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import okio.ByteString;
import winnow.entry.AccountData;
import winnow.entry.Debit;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.jq.Expression;
import winnow.jq.Input;
import winnow.jq.TimeLimit;
import winnow.workflows.format.Json;

/**
 * Runs {@code provider.request}, and checks that the body holds every entry.
 *
 * @param isDefault whether it is Winnow's own expression, whose body needs neither jq nor a check
 * @param usesDebits whether it reads {@code $debits}, which is otherwise not built
 * @param mustHoldKey whether the provider finds the idempotency key only in the body
 */
public record RequestWriter(
    Expression request,
    boolean isDefault,
    boolean usesDebits,
    boolean usesMinorUnits,
    boolean mustHoldKey) {
  private static final String DEFAULT = "{user_ids: map(.user_id)}";

  /** How jq quotes a value in a message: after its type in brackets, or between quotes. */
  private static final Pattern QUOTED_VALUE =
      Pattern.compile(
          "(?<=string|number|object|array) \\(.*\\)|(?<!with string )\"[^\"]*\"?(?<! string \"[^\"]{0,60}\")");

  public static RequestWriter byDefault() {
    return of(DEFAULT, false);
  }

  /** Throws {@link IllegalArgumentException}, saying why, if the text is not jq. */
  public static RequestWriter of(String text, boolean mustHoldKey) {
    return new RequestWriter(
        Expression.compile("provider.request", text, "key", "date", "value_date", "debits"),
        text.equals(DEFAULT),
        text.contains("debits"),
        text.contains("minor_units"),
        mustHoldKey);
  }

  /** All the runs that one call needs share one time limit. */
  public WrittenRequest write(List<Debit> debits, String key, LocalDate date, LocalDate valueDate) {
    if (isDefault) {
      List<JsonNode> ids = debits.stream().map(debit -> debit.entry().userId().json()).toList();
      return new WrittenRequest.Body(
          ByteString.encodeUtf8(Json.write(Map.of("user_ids", ids))), false);
    }
    Map<Integer, String> withoutCents = usesMinorUnits ? withoutMinorUnits(debits) : Map.of();
    if (!withoutCents.isEmpty()) {
      return new WrittenRequest.SomeEntriesFail(withoutCents);
    }
    TimeLimit limit = new TimeLimit();
    Run run = some -> body(some, key, date, valueDate, limit);
    JsonNode body;
    try {
      body = run.on(debits);
    } catch (Expression.FailedException e) {
      return findFailingEntries(debits, run, e);
    }

    RequestCheck check = new RequestCheck(body, names(debits), mustHoldKey ? key : null);
    return check
        .problem(index -> without(debits, index, run))
        .<WrittenRequest>map(why -> new WrittenRequest.Failed(why, ""))
        .orElseGet(() -> new WrittenRequest.Body(bytes(body), check.isReordered()));
  }

  /** A list that was stored before the request used {@code minor_units} may have such entries. */
  private static Map<Integer, String> withoutMinorUnits(List<Debit> debits) {
    Map<Integer, String> reasons = new TreeMap<>();
    for (Debit debit : debits) {
      String why = EntryRules.whyNoMinorUnits(debit.entry().amount());
      if (why != null) {
        reasons.put(debit.entry().position(), why);
      }
    }
    return reasons;
  }

  /** The fields of a request that are null for every entry, as a misspelled one is. */
  public static List<String> nullFields(WrittenRequest.Body request, List<Entry> entries) {
    return NullFields.in(
        Json.read(request.bytes().utf8()), names(CallEntries.of(entries).debits()));
  }

  @FunctionalInterface
  private interface Run {
    JsonNode on(List<Debit> debits) throws Expression.FailedException;
  }

  private JsonNode body(
      List<Debit> debits, String key, LocalDate date, LocalDate valueDate, TimeLimit limit)
      throws Expression.FailedException {
    ArrayNode entries = Json.MAPPER.createArrayNode();
    ObjectNode variables =
        Json.MAPPER
            .createObjectNode()
            .put("key", key)
            .put("date", date.toString())
            .put("value_date", valueDate.toString());
    ArrayNode withIds = variables.putArray("debits");
    for (Debit debit : debits) {
      JsonNode fields = debit.entry().asObject();
      entries.add(fields);
      if (usesDebits) {
        withIds.add(debit.asObject(fields));
      }
    }
    JsonNode body = request.one(new Input(entries, variables, limit));
    if (!body.isContainerNode()) {
      throw request.failure("it gave neither an object nor a list");
    }
    return body;
  }

  /** Tries each entry alone, to find those that the expression fails on. */
  private static WrittenRequest findFailingEntries(
      List<Debit> debits, Run run, Expression.FailedException onAll) {
    Map<Integer, String> reasons = new TreeMap<>();
    for (int at = 0; at < debits.size() && !onAll.isPastLimit(); at++) {
      Entry entry = debits.get(at).entry();
      try {
        var unused = run.on(List.of(debits.get(at)));
      } catch (Expression.FailedException e) {
        if (e.isPastLimit()) {
          return failed(e, debits);
        }
        reasons.put(entry.position(), message(e, List.of(debits.get(at))));
      }
    }
    return reasons.isEmpty() || reasons.size() == debits.size()
        ? failed(onAll, debits)
        : new WrittenRequest.SomeEntriesFail(reasons);
  }

  private static WrittenRequest failed(Expression.FailedException e, List<Debit> debits) {
    return new WrittenRequest.Failed(message(e, debits) + ".", String.valueOf(e.getMessage()));
  }

  /** Without the entries' values, since it goes into workflow history. */
  private static String message(Expression.FailedException e, List<Debit> debits) {
    String message = String.valueOf(e.getMessage()).substring(e.key().length());
    if (!e.isPastLimit()) {
      message = QUOTED_VALUE.matcher(message).replaceAll(" [...]").replace("  ", " ");
      message = AccountData.blank(message, Lists.transform(debits, Debit::entry));
    }
    return e.key() + " failed" + message;
  }

  private static Optional<JsonNode> without(List<Debit> debits, int index, Run run) {
    List<Debit> others = new ArrayList<>(debits);
    others.remove(index);
    try {
      return Optional.of(run.on(others));
    } catch (Expression.FailedException e) {
      return Optional.empty();
    }
  }

  private static List<EntryNames> names(List<Debit> debits) {
    return debits.stream().map(EntryNames::of).toList();
  }

  private static ByteString bytes(JsonNode body) {
    return ByteString.encodeUtf8(Json.write(body));
  }
}
