package winnow.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code ledger} section. */
record LedgerConfig(Section section) {
  LedgerConfig {
    section.only("url");
  }

  String url() {
    String url = section.has("url") ? section.text("url") : "jdbc:sqlite:winnow.db";
    if (url.startsWith("jdbc:postgresql:")) {
      return url;
    }
    // SQLite's other forms can keep the ledger in memory, or turn its durability off.
    Matcher file = Pattern.compile("jdbc:sqlite:(?!file:)([^:?][^?]*)").matcher(url);
    if (!file.matches()) {
      throw section.bad(
          "url", "must be jdbc:sqlite:FILE, with no options, or jdbc:postgresql://HOST/DATABASE");
    }
    return "jdbc:sqlite:" + section.file(file.group(1));
  }
}
