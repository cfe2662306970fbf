package winnow.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;
import winnow.workflows.format.Text;

/**
 * Reads YAML as maps, lists and strings. No value is guessed to be a number, a date or a boolean.
 */
final class YamlFile {
  static @Nullable Object read(Path file) {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    Resolver plain =
        new Resolver() {
          @Override
          protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
          }
        };
    DumperOptions unused = new DumperOptions();
    try (InputStream input = Files.newInputStream(file)) {
      return new Yaml(new SafeConstructor(options), new Representer(unused), unused, options, plain)
          .load(input);
    } catch (NoSuchFileException e) {
      throw new ConfigException(
          "There is no configuration at "
              + file.toAbsolutePath().normalize()
              + ". Name one with --config or WINNOW_CONFIG.");
    } catch (MarkedYAMLException e) { // Its whole message quotes the line, which may hold a secret.
      throw new ConfigException(
          file
              + ", line "
              + (e.getProblemMark().getLine() + 1)
              + ": this is not YAML: "
              + Text.line(e.getProblem(), 200)
              + ". Use plain spaces, not tabs or no-break spaces, and quote a value that holds any of { [ * : #.");
    } catch (IOException | YAMLException e) {
      throw new ConfigException(
          file
              + " cannot be read: "
              + (e.getCause() instanceof CharacterCodingException
                  ? "save it as UTF-8"
                  : Text.line(String.valueOf(e.getMessage()), 200))
              + ".");
    }
  }

  private YamlFile() {}
}
