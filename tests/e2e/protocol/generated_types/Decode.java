// Reads a server's messages, one a line, into the classes that quicktype made, and writes each out again.
// Its last line is what the events add up to: each seat's columns or points.

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quicktype.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

public class Decode {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Null for a message that this client has no use for, such as one of a later release. */
  private static Class<?> classOf(JsonNode message) {
    return switch (message.path("type").asText()) {
      case "welcome" -> WelcomeMessage.class;
      case "table" -> switch (message.path("game").asText()) {
        case "weiqian" -> WeiqianTableMessage.class;
        case "thirteen" -> ThirteenTableMessage.class;
        default -> null;
      };
      case "ok" -> OkMessage.class;
      case "seats" -> SeatsEvent.class;
      case "started" -> StartedEvent.class;
      case "rolled" -> RolledEvent.class;
      case "dealt" -> DealtEvent.class;
      case "arranged" -> ArrangedEvent.class;
      case "showdown" -> ShowdownEvent.class;
      case "game_over" -> GameOverEvent.class;
      case "recorded" -> RecordedMessage.class;
      default -> null;
    };
  }

  public static void main(String[] arguments) throws Exception {
    long[] scores = new long[2];
    for (String line : Files.readAllLines(Path.of(arguments[0]))) {
      JsonNode tree = JSON.readTree(line);
      Class<?> type = classOf(tree);
      if (type == null) continue;
      Object message = JSON.treeToValue(tree, type);
      if (message instanceof RolledEvent rolled) {
        if (rolled.getOutcome() == Outcome.GRAND_SLAM) Arrays.fill(scores, 0);
        scores[(int) rolled.getSeat()] = rolled.getColumns();
      } else if (message instanceof ShowdownEvent showdown) {
        for (var shown : showdown.getSeats()) scores[(int) shown.getSeat()] += shown.getPoints();
      }
      System.out.println(JSON.writeValueAsString(message));
    }
    System.out.println(Arrays.toString(scores));
  }
}
