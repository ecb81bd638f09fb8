package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.Family.Sizing.*;

import dev.miracle.selector.aarch64.isa.Family.Sizing;
import dev.miracle.selector.mir.RegisterClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The floating-point and vector instructions, by family. The table is built on first use. */
public final class SimdTable {
  private static final List<Arrangement> ALL = shapes("8b 16b 4h 8h 2s 4s 2d");
  private static final List<Arrangement> UP_TO_WORDS = shapes("8b 16b 4h 8h 2s 4s");
  private static final List<Arrangement> BYTES = shapes("8b 16b");
  private static final List<Arrangement> LOW_HALVES = shapes("8b 4h 2s");
  private static final List<Arrangement> ACROSS = shapes("8b 16b 4h 8h 4s");
  private static final List<Arrangement> LANES = shapes("1b 1h 1s 1d");
  private static final List<Arrangement> FLOATS = shapes("2s 4s 2d");
  private static final List<Arrangement> SCALARS = shapes("1s 1d");
  private static final Map<String, SimdOpcode> ROWS = new LinkedHashMap<>();

  static {
    scalarFloats();
    conversions();
    vectorFloats();
    arithmetic();
    bits();
    changesOfWidth();
    reductions();
    lanes();
    constants();
  }

  private SimdTable() {}

  static @Nullable InstructionRow named(String name) {
    return ROWS.get(name);
  }

  /** The row with LLVM's {@code name}, which must be in the table. */
  public static InstructionRow row(String name) {
    return Objects.requireNonNull(named(name), name);
  }

  /** The row whose name is {@code template}, such as <code>ZIP1{i}</code>, for {@code shape}. */
  public static InstructionRow row(String template, Arrangement shape) {
    return row(shape.spell(template));
  }

  static Collection<InstructionRow> rows() {
    return Collections.unmodifiableCollection(ROWS.values());
  }

  private static void scalarFloats() {
    family("{R}r", SCALARS, FLOAT, SimdFormats::unary)
        .row("FABS", 0x1E20C000)
        .row("FNEG", 0x1E214000)
        .controlled()
        .row("FSQRT", 0x1E21C000)
        .row("FRINTN", 0x1E244000)
        .row("FRINTP", 0x1E24C000)
        .row("FRINTM", 0x1E254000)
        .row("FRINTZ", 0x1E25C000)
        .row("FRINTA", 0x1E264000)
        .row("FRINTX", 0x1E274000)
        .row("FRINTI", 0x1E27C000);
    family("{R}rr", SCALARS, FLOAT, SimdFormats::binary)
        .controlled()
        .row("FMUL", 0x1E200800)
        .row("FDIV", 0x1E201800)
        .row("FADD", 0x1E202800)
        .row("FSUB", 0x1E203800)
        .row("FMAX", 0x1E204800)
        .row("FMIN", 0x1E205800)
        .row("FMAXNM", 0x1E206800)
        .row("FMINNM", 0x1E207800)
        .row("FNMUL", 0x1E208800);
    family("{bits}", SCALARS, FLOAT, SimdFormats::binary).controlled().row("FABD", 0x7EA0D400);
    family("{R}rrr", SCALARS, FLOAT, SimdFormats::ternary)
        .controlled()
        .row("FMADD", 0x1F000000)
        .row("FMSUB", 0x1F008000)
        .row("FNMADD", 0x1F200000)
        .row("FNMSUB", 0x1F208000);
    family("{R}rr", SCALARS, FLOAT, SimdFormats::compare).controlled().row("FCMP", 0x1E202000);
    family("{R}ri", SCALARS, FLOAT, SimdFormats::compareWithZero)
        .controlled()
        .row("FCMP", 0x1E202008);
    family("{R}rrr", SCALARS, FLOAT, SimdFormats::conditionalSelect).row("FCSEL", 0x1E200C00);
  }

  private static void conversions() {
    List<Arrangement> byType = shapes("1s 1d 1h");
    int[] types = {0, 1, 3};
    for (int from = 0; from < types.length; from++) {
      Arrangement source = byType.get(from);
      for (int to = 0; to < types.length; to++) {
        if (to != from) {
          family(
                  "{R}" + source.spell("{R}r"),
                  List.of(byType.get(to)),
                  NONE,
                  shape -> SimdFormats.converting(shape, source))
              .controlled()
              .row("FCVT", 0x1E224000 | types[from] << 22 | types[to] << 15);
        }
      }
    }
    generalConversions("UW{R}r", Registers.GPR32, 0);
    generalConversions("UX{R}r", Registers.GPR64, 1 << 31);
    family("{i}", SCALARS, FLOAT, SimdFormats::unary)
        .controlled()
        .row("FCVTZS", 0x5EA1B800)
        .row("FCVTZU", 0x7EA1B800)
        .signedAndUnsigned("CVTF", 0x5E21D800);
  }

  private static void generalConversions(String suffix, RegisterClass integer, int sf) {
    family(suffix, SCALARS, FLOAT, shape -> DataFormats.oneSource(integer, shape.registerClass()))
        .controlled()
        .row("FCVTAS", sf | 0x1E240000)
        .row("FCVTZS", sf | 0x1E380000)
        .row("FCVTZU", sf | 0x1E390000);
    family(
            suffix + "i",
            SCALARS,
            FLOAT,
            shape -> DataFormats.oneSource(shape.registerClass(), integer))
        .controlled()
        .row("SCVTF", sf | 0x1E220000)
        .row("UCVTF", sf | 0x1E230000);
  }

  private static void vectorFloats() {
    family("{f}", FLOATS, FLOAT, SimdFormats::unary)
        .row("FABS", 0x0EA0F800)
        .row("FNEG", 0x2EA0F800)
        .controlled()
        .row("FSQRT", 0x2EA1F800)
        .row("FRINTN", 0x0E218800)
        .row("FRINTP", 0x0EA18800)
        .row("FRINTM", 0x0E219800)
        .row("FRINTZ", 0x0EA19800)
        .row("FRINTA", 0x2E218800)
        .row("FRINTX", 0x2E219800)
        .row("FRINTI", 0x2EA19800)
        .row("FCVTZS", 0x0EA1B800)
        .row("FCVTZU", 0x2EA1B800)
        .signedAndUnsigned("CVTF", 0x0E21D800);
    family("{f}", FLOATS, FLOAT, SimdFormats::binary)
        .controlled()
        .row("FADD", 0x0E20D400)
        .row("FSUB", 0x0EA0D400)
        .row("FMUL", 0x2E20DC00)
        .row("FDIV", 0x2E20FC00)
        .row("FMAX", 0x0E20F400)
        .row("FMIN", 0x0EA0F400)
        .row("FMAXNM", 0x0E20C400)
        .row("FMINNM", 0x0EA0C400)
        .row("FCMEQ", 0x0E20E400)
        .row("FCMGE", 0x2E20E400)
        .row("FCMGT", 0x2EA0E400);
    family("{f}", FLOATS, FLOAT, SimdFormats::accumulating)
        .controlled()
        .row("FMLA", 0x0E20CC00)
        .row("FMLS", 0x0EA0CC00);
    family("{i}", shapes("4h 2s"), HALVED_FLOAT, SimdFormats::lengthening)
        .controlled()
        .row("FCVTL", 0x0E217800);
    family("{i}", shapes("4h 2s"), HALVED_FLOAT, SimdFormats::narrowing)
        .controlled()
        .row("FCVTN", 0x0E216800);
  }

  private static void arithmetic() {
    family("{i}", ALL, INTEGER, SimdFormats::binary)
        .row("ADD", 0x0E208400)
        .row("SUB", 0x2E208400)
        .signedAndUnsigned("QADD", 0x0E200C00)
        .signedAndUnsigned("QSUB", 0x0E202C00)
        .row("CMEQ", 0x2E208C00)
        .row("CMGT", 0x0E203400)
        .row("CMHI", 0x2E203400)
        .row("CMGE", 0x0E203C00)
        .row("CMHS", 0x2E203C00);
    family("{i}", UP_TO_WORDS, INTEGER, SimdFormats::binary)
        .row("MUL", 0x0E209C00)
        .signedAndUnsigned("MAX", 0x0E206400)
        .signedAndUnsigned("MIN", 0x0E206C00)
        .signedAndUnsigned("ABD", 0x0E207400)
        .signedAndUnsigned("HADD", 0x0E200400)
        .signedAndUnsigned("RHADD", 0x0E201400);
    family("{i}", UP_TO_WORDS, INTEGER, SimdFormats::accumulating)
        .row("MLA", 0x0E209400)
        .row("MLS", 0x2E209400);
    family("{i}", ALL, INTEGER, SimdFormats::unary).row("ABS", 0x0E20B800).row("NEG", 0x2E20B800);
  }

  private static void bits() {
    family("{i}", BYTES, NONE, SimdFormats::binary)
        .row("AND", 0x0E201C00)
        .row("BIC", 0x0E601C00)
        .row("ORR", 0x0EA01C00)
        .row("ORN", 0x0EE01C00)
        .row("EOR", 0x2E201C00);
    family("{i}", BYTES, NONE, SimdFormats::accumulating).row("BSL", 0x2E601C00);
    family("{i}", BYTES, NONE, SimdFormats::unary)
        .row("NOT", 0x2E205800)
        .row("RBIT", 0x2E605800)
        .row("CNT", 0x0E205800)
        .row("REV16", 0x0E201800);
    family("{i}", shapes("8b 16b 4h 8h"), INTEGER, SimdFormats::unary).row("REV32", 0x2E200800);
    family("{i}", UP_TO_WORDS, INTEGER, SimdFormats::unary)
        .row("REV64", 0x0E200800)
        .row("CLZ", 0x2E204800);
    family("{i}", ALL, INTEGER, SimdFormats::binary).signedAndUnsigned("SHL", 0x0E204400);
    family("{i}_shift", ALL, NONE, SimdFormats::shiftLeft).row("SHL", 0x0F005400);
    family("{i}_shift", ALL, NONE, SimdFormats::shiftRight).signedAndUnsigned("SHR", 0x0F000400);
  }

  private static void changesOfWidth() {
    family("{i}_shift", LOW_HALVES, NONE, SimdFormats::shiftLeftLong)
        .signedAndUnsigned("SHLL", 0x0F00A400);
    family("{i}_shift", LOW_HALVES, NONE, SimdFormats::shiftRightNarrow).row("SHRN", 0x0F008400);
    family("{i}", LOW_HALVES, INTEGER, SimdFormats::narrowing)
        .row("XTN", 0x0E212800)
        .row("SQXTUN", 0x2E212800)
        .signedAndUnsigned("QXTN", 0x0E214800);

    family("{i}_{long}", LOW_HALVES, INTEGER, SimdFormats::binaryLong)
        .signedAndUnsigned("MULL", 0x0E20C000);
    family("{i}_{long}", shapes("16b 8h 4s"), INTEGER, SimdFormats::binaryLong)
        .row("SMULL", "smull2", 0x0E20C000)
        .row("UMULL", "umull2", 0x2E20C000);

    family("{i}_{long}", shapes("16b 8h 4s"), INTEGER, SimdFormats::pairwiseLong)
        .row("UADDLP", 0x2E202800);
    family("{i}_v4i16", shapes("8b"), INTEGER, SimdFormats::pairwiseLong).row("UADDLP", 0x2E202800);
    family("{i}_v2i32", shapes("4h"), INTEGER, SimdFormats::pairwiseLong).row("UADDLP", 0x2E202800);
  }

  private static void reductions() {
    family("{i}v", ACROSS, INTEGER, SimdFormats::acrossLanes)
        .row("ADDV", 0x0E31B800)
        .signedAndUnsigned("MAXV", 0x0E30A800)
        .signedAndUnsigned("MINV", 0x0E31A800);
    family("{i}v", ACROSS, INTEGER, SimdFormats::acrossLanesLong).row("UADDLV", 0x2E303800);
    family("{i}", shapes("2s"), INTEGER, SimdFormats::binary)
        .row("ADDP", 0x0E20BC00)
        .signedAndUnsigned("MAXP", 0x0E20A400)
        .signedAndUnsigned("MINP", 0x0E20AC00);
    family("{i}p", shapes("2d"), INTEGER, SimdFormats::acrossLanes).row("ADDP", 0x5E31B800);
    family("{i}v", shapes("4s"), NONE, SimdFormats::acrossLanes)
        .controlled()
        .row("FMAXNMV", 0x2E30C800)
        .row("FMINNMV", 0x2EB0C800)
        .row("FMAXV", 0x2E30F800)
        .row("FMINV", 0x2EB0F800);
    family("{i}p", shapes("2s 2d"), FLOAT, SimdFormats::acrossLanes)
        .controlled()
        .row("FMAXNMP", 0x7E30C800)
        .row("FMINNMP", 0x7EB0C800)
        .row("FMAXP", 0x7E30F800)
        .row("FMINP", 0x7EB0F800);
  }

  private static void lanes() {
    family("{i}gpr", ALL, INDEXED, SimdFormats::duplicateGeneral).row("DUP", 0x0E000C00);
    family("{i}lane", ALL, INDEXED, SimdFormats::duplicateLane).row("DUP", 0x0E000400);
    family("i{bits}", LANES, INDEXED, SimdFormats::duplicateLane).row("DUP", 0x5E000400);
    family("vi{bits}gpr", LANES, INDEXED, SimdFormats::insertGeneral).row("INS", 0x4E001C00);
    family("vi{bits}lane", LANES, INDEXED, SimdFormats::insertLane).row("INS", 0x6E000400);
    family("vi{bits}", shapes("1b 1h 1s 2d"), INDEXED, SimdFormats::laneToGeneral)
        .row("UMOV", 0x0E003C00);
    family("vi{bits}to32", shapes("1b 1h"), INDEXED, SimdFormats::laneToGeneral)
        .row("SMOV", 0x0E002C00);
    family("vi32to64", shapes("4s"), INDEXED, SimdFormats::laneToDoubleword)
        .row("SMOV", 0x0E002C00);
    family("{i}", ALL, INTEGER, SimdFormats::binary)
        .row("UZP1", 0x0E001800)
        .row("TRN1", 0x0E002800)
        .row("ZIP1", 0x0E003800)
        .row("UZP2", 0x0E005800)
        .row("TRN2", 0x0E006800)
        .row("ZIP2", 0x0E007800);
    family("{i}", BYTES, NONE, SimdFormats::extract).row("EXT", 0x2E000000);
    family("{i}One", BYTES, NONE, SimdFormats::lookUp).row("TBL", 0x0E000000);
    family("{i}One", BYTES, NONE, SimdFormats::lookUpKeeping).row("TBX", 0x0E001000);
  }

  private static void constants() {
    family("{R}i", SCALARS, FLOAT, SimdFormats::scalarFloat).row("FMOV", 0x1E201000);
    family("{f}_ns", shapes("2s 4s"), NONE, SimdFormats::vectorFloat).row("FMOV", 0x0F00F400);
    family("{f}_ns", shapes("2d"), NONE, SimdFormats::vectorFloat).row("FMOV", 0x2F00F400);
    family("{asm}_ns", BYTES, NONE, SimdFormats::bytes).row("MOVI", 0x0F00E400);
    family("{asm}_ns", shapes("2d"), NONE, SimdFormats::byteMask).row("MOVI", 0x2F00E400);
    family("{R}", shapes("1d"), NONE, SimdFormats::byteMask).row("MOVI", 0x2F00E400);
    family("{i}", shapes("4h 8h"), NONE, SimdFormats::shiftedByte)
        .row("MOVI", 0x0F008400)
        .row("MVNI", 0x2F008400);
    family("{i}", shapes("2s 4s"), NONE, SimdFormats::shiftedByte)
        .row("MOVI", 0x0F000400)
        .row("MVNI", 0x2F000400);
    family("{asm}_msl", shapes("2s 4s"), NONE, SimdFormats::byteAboveOnes)
        .row("MOVI", 0x0F00C400)
        .row("MVNI", 0x2F00C400);
  }

  private static Family family(
      String suffix,
      List<Arrangement> shapes,
      Sizing sizing,
      Function<Arrangement, Format> format) {
    return new Family(row -> ROWS.put(row.name(), row), suffix, shapes, sizing, format);
  }

  /** Arrangements as assembly writes them. */
  private static List<Arrangement> shapes(String names) {
    List<Arrangement> shapes = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      int last = name.length() - 1;
      int laneBits = Byte.SIZE << "bhsd".indexOf(name.charAt(last));
      shapes.add(new Arrangement(Integer.parseInt(name.substring(0, last)), laneBits));
    }
    return shapes;
  }
}
