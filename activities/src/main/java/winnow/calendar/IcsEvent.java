package winnow.calendar;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.fortuna.ical4j.data.CalendarParserImpl;
import net.fortuna.ical4j.data.ContentHandler;
import net.fortuna.ical4j.data.ParserException;
import net.fortuna.ical4j.data.UnfoldingReader;

/**
 * An event's properties as text, by name. The library's typed model is not used, because it refuses
 * a whole feed for a flaw that does not bear on any date, such as a time zone that nothing uses.
 */
record IcsEvent(Map<String, List<String>> properties) {
  /** Throws {@link IllegalArgumentException}, saying where, if the text is not iCalendar. */
  static List<IcsEvent> parse(String text) throws IOException {
    Collector collector = new Collector();
    try {
      new CalendarParserImpl().parse(new UnfoldingReader(new StringReader(text), true), collector);
    } catch (ParserException e) {
      throw new IllegalArgumentException("it is not well-formed iCalendar: " + e.getMessage(), e);
    }
    return collector.events;
  }

  /** The values that are not empty. */
  List<String> all(String name) {
    return properties.getOrDefault(name, List.of());
  }

  /** The first value, or an empty string. */
  String get(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  private static final class Collector implements ContentHandler {
    private final List<IcsEvent> events = new ArrayList<>();

    /** The properties of each open component. An alarm inside an event has its own. */
    private final Deque<Map<String, List<String>>> open = new ArrayDeque<>();

    private String property = "";

    @Override
    public void startCalendar() {
      open.push(new HashMap<>());
    }

    @Override
    public void endCalendar() {}

    @Override
    public void startComponent(String name) {
      open.push(new HashMap<>());
    }

    @Override
    public void endComponent(String name) {
      Map<String, List<String>> properties = open.pop();
      if (name.equalsIgnoreCase("VEVENT")) {
        events.add(new IcsEvent(properties));
      }
    }

    @Override
    public void startProperty(String name) {
      property = name.toUpperCase(Locale.ROOT);
    }

    @Override
    public void propertyValue(String value) {
      if (!value.isBlank()) {
        open.element().computeIfAbsent(property, name -> new ArrayList<>()).add(value.strip());
      }
    }

    @Override
    public void endProperty(String name) {}

    @Override
    public void parameter(String name, String value) {}
  }
}
