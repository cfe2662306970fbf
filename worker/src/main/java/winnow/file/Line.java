package winnow.file;

import com.fasterxml.jackson.databind.JsonNode;

/** An entry of a file, and the line that it stands on. */
public record Line(long number, JsonNode entry) {}
