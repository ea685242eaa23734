import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** networknt's json-schema-validator as an Invigil subject. */
public final class Adapter {
  static final String REMOTES = "http://localhost:1234/";
  static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  /** The text of one of the suite's remote schemas, or null. */
  static String remote(String uri) {
    if (!uri.startsWith(REMOTES)) return null;
    Path file = Path.of(System.getenv("INVIGIL_RESOURCES"), uri.substring(REMOTES.length()));
    try {
      return Files.isRegularFile(file) ? Files.readString(file) : null;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  static boolean validate(JsonNode input) {
    var config = SchemaRegistryConfig.builder();
    if (input.path("assertFormats").asBoolean(false)) config.formatAssertionsEnabled(true);
    // A registry caches schemas by their $id, which different cases reuse.
    SchemaRegistry registry =
        SchemaRegistry.withDefaultDialectId(
            input.required("dialect").asString(),
            builder ->
                builder
                    .schemaRegistryConfig(config.build())
                    .nodeReader(reader -> reader.jsonMapper(JSON))
                    .schemaLoader(
                        loader ->
                            loader
                                .fetchRemoteResources(false)
                                .resourceLoaders(loaders -> loaders.resources(Adapter::remote))));
    return registry.getSchema(input.required("schema")).validate(input.required("instance")).isEmpty();
  }

  static Map<String, Object> answer(JsonNode request) {
    JsonNode id = request.get("id");
    String kind = request.get("kind").asString();
    if (!kind.equals("validate")) return Map.of("id", id, "fault", "unknown kind " + kind);
    try {
      return Map.of("id", id, "value", validate(request.get("input")));
    } catch (SchemaException error) {
      return Map.of("id", id, "error", Map.of("name", "SchemaError", "message", String.valueOf(error.getMessage())));
    } catch (RuntimeException | StackOverflowError bug) {
      return Map.of("id", id, "fault", bug.toString());
    }
  }

  static String libraryVersion() throws IOException {
    var properties = new Properties();
    properties.load(
        SchemaRegistry.class.getResourceAsStream("/META-INF/maven/com.networknt/json-schema-validator/pom.properties"));
    return properties.getProperty("version");
  }

  public static void main(String[] args) throws IOException {
    if (!System.getenv().getOrDefault("INVIGIL_PROTOCOL", "1").equals("1")) {
      System.err.println("This adapter speaks protocol 1 only.");
      System.exit(1);
    }
    var answers = new PrintStream(System.out, true, UTF_8);
    System.setOut(System.err);
    var source = args.length > 0 ? new FileInputStream(args[args.length - 1]) : System.in;

    answers.println(
        JSON.writeValueAsString(
            Map.of("invigil", 1, "name", "networknt/json-schema-validator", "version", libraryVersion())));
    try (var lines = new BufferedReader(new InputStreamReader(source, UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        answers.println(JSON.writeValueAsString(answer(JSON.readTree(line))));
      }
    }
  }
}
