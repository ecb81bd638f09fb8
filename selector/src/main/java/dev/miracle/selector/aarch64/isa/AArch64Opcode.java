package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.ControlFormats.*;
import static dev.miracle.selector.aarch64.isa.DataFormats.*;
import static dev.miracle.selector.aarch64.isa.Registers.*;
import static dev.miracle.selector.aarch64.isa.Transfer.load;
import static dev.miracle.selector.aarch64.isa.Transfer.store;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;
import java.util.function.Function;

/** The instruction table: a format, the bits that no operand changes, and a mnemonic. */
public enum AArch64Opcode implements InstructionRow {
  // Arithmetic. An rr form is the rs form with no shift.
  ADDWri(addSubImmediate(GPR32sp, GPR32sp), 0x11000000, "add"),
  ADDWrr(twoSource(GPR32), 0x0B000000, "add"),
  ADDWrs(addSubShifted(GPR32), 0x0B000000, "add"),
  ADDWrx(addSubExtended(GPR32sp, GPR32sp, GPR32), 0x0B200000, "add"),
  ADDXri(addSubImmediate(GPR64sp, GPR64sp), 0x91000000, "add"),
  ADDXrr(twoSource(GPR64), 0x8B000000, "add"),
  ADDXrs(addSubShifted(GPR64), 0x8B000000, "add"),
  ADDXrx(addSubExtended(GPR64sp, GPR64sp, GPR32), 0x8B200000, "add"),
  ADDXrx64(addSubExtended(GPR64sp, GPR64sp, GPR64), 0x8B200000, "add"),
  ADDSWri(addSubImmediate(GPR32, GPR32sp).setsFlags(), 0x31000000, "adds"),
  ADDSWrr(twoSource(GPR32).setsFlags(), 0x2B000000, "adds"),
  ADDSWrs(addSubShifted(GPR32).setsFlags(), 0x2B000000, "adds"),
  ADDSWrx(addSubExtended(GPR32, GPR32sp, GPR32).setsFlags(), 0x2B200000, "adds"),
  ADDSXri(addSubImmediate(GPR64, GPR64sp).setsFlags(), 0xB1000000, "adds"),
  ADDSXrr(twoSource(GPR64).setsFlags(), 0xAB000000, "adds"),
  ADDSXrs(addSubShifted(GPR64).setsFlags(), 0xAB000000, "adds"),
  ADDSXrx(addSubExtended(GPR64, GPR64sp, GPR32).setsFlags(), 0xAB200000, "adds"),
  ADDSXrx64(addSubExtended(GPR64, GPR64sp, GPR64).setsFlags(), 0xAB200000, "adds"),
  SUBWri(addSubImmediate(GPR32sp, GPR32sp), 0x51000000, "sub"),
  SUBWrr(twoSource(GPR32), 0x4B000000, "sub"),
  SUBWrs(addSubShifted(GPR32), 0x4B000000, "sub"),
  SUBWrx(addSubExtended(GPR32sp, GPR32sp, GPR32), 0x4B200000, "sub"),
  SUBXri(addSubImmediate(GPR64sp, GPR64sp), 0xD1000000, "sub"),
  SUBXrr(twoSource(GPR64), 0xCB000000, "sub"),
  SUBXrs(addSubShifted(GPR64), 0xCB000000, "sub"),
  SUBXrx(addSubExtended(GPR64sp, GPR64sp, GPR32), 0xCB200000, "sub"),
  SUBXrx64(addSubExtended(GPR64sp, GPR64sp, GPR64), 0xCB200000, "sub"),
  SUBSWri(addSubImmediate(GPR32, GPR32sp).setsFlags(), 0x71000000, "subs"),
  SUBSWrr(twoSource(GPR32).setsFlags(), 0x6B000000, "subs"),
  SUBSWrs(addSubShifted(GPR32).setsFlags(), 0x6B000000, "subs"),
  SUBSWrx(addSubExtended(GPR32, GPR32sp, GPR32).setsFlags(), 0x6B200000, "subs"),
  SUBSXri(addSubImmediate(GPR64, GPR64sp).setsFlags(), 0xF1000000, "subs"),
  SUBSXrr(twoSource(GPR64).setsFlags(), 0xEB000000, "subs"),
  SUBSXrs(addSubShifted(GPR64).setsFlags(), 0xEB000000, "subs"),
  SUBSXrx(addSubExtended(GPR64, GPR64sp, GPR32).setsFlags(), 0xEB200000, "subs"),
  SUBSXrx64(addSubExtended(GPR64, GPR64sp, GPR64).setsFlags(), 0xEB200000, "subs"),
  ADCWr(twoSource(GPR32).readsFlags(), 0x1A000000, "adc"),
  ADCXr(twoSource(GPR64).readsFlags(), 0x9A000000, "adc"),
  ADCSWr(twoSource(GPR32).readsFlags().setsFlags(), 0x3A000000, "adcs"),
  ADCSXr(twoSource(GPR64).readsFlags().setsFlags(), 0xBA000000, "adcs"),
  SBCWr(twoSource(GPR32).readsFlags(), 0x5A000000, "sbc"),
  SBCXr(twoSource(GPR64).readsFlags(), 0xDA000000, "sbc"),
  SBCSWr(twoSource(GPR32).readsFlags().setsFlags(), 0x7A000000, "sbcs"),
  SBCSXr(twoSource(GPR64).readsFlags().setsFlags(), 0xFA000000, "sbcs"),

  // Logic.
  ANDWri(logicalImmediate(GPR32sp, GPR32), 0x12000000, "and"),
  ANDWrr(twoSource(GPR32), 0x0A000000, "and"),
  ANDWrs(logicalShifted(GPR32), 0x0A000000, "and"),
  ANDXri(logicalImmediate(GPR64sp, GPR64), 0x92000000, "and"),
  ANDXrr(twoSource(GPR64), 0x8A000000, "and"),
  ANDXrs(logicalShifted(GPR64), 0x8A000000, "and"),
  ANDSWri(logicalImmediate(GPR32, GPR32).setsFlags(), 0x72000000, "ands"),
  ANDSWrr(twoSource(GPR32).setsFlags(), 0x6A000000, "ands"),
  ANDSWrs(logicalShifted(GPR32).setsFlags(), 0x6A000000, "ands"),
  ANDSXri(logicalImmediate(GPR64, GPR64).setsFlags(), 0xF2000000, "ands"),
  ANDSXrr(twoSource(GPR64).setsFlags(), 0xEA000000, "ands"),
  ANDSXrs(logicalShifted(GPR64).setsFlags(), 0xEA000000, "ands"),
  ORRWri(logicalImmediate(GPR32sp, GPR32), 0x32000000, "orr"),
  ORRWrr(twoSource(GPR32), 0x2A000000, "orr"),
  ORRWrs(logicalShifted(GPR32), 0x2A000000, "orr"),
  ORRXri(logicalImmediate(GPR64sp, GPR64), 0xB2000000, "orr"),
  ORRXrr(twoSource(GPR64), 0xAA000000, "orr"),
  ORRXrs(logicalShifted(GPR64), 0xAA000000, "orr"),
  EORWri(logicalImmediate(GPR32sp, GPR32), 0x52000000, "eor"),
  EORWrr(twoSource(GPR32), 0x4A000000, "eor"),
  EORWrs(logicalShifted(GPR32), 0x4A000000, "eor"),
  EORXri(logicalImmediate(GPR64sp, GPR64), 0xD2000000, "eor"),
  EORXrr(twoSource(GPR64), 0xCA000000, "eor"),
  EORXrs(logicalShifted(GPR64), 0xCA000000, "eor"),
  BICWrr(twoSource(GPR32), 0x0A200000, "bic"),
  BICWrs(logicalShifted(GPR32), 0x0A200000, "bic"),
  BICXrr(twoSource(GPR64), 0x8A200000, "bic"),
  BICXrs(logicalShifted(GPR64), 0x8A200000, "bic"),
  BICSWrr(twoSource(GPR32).setsFlags(), 0x6A200000, "bics"),
  BICSWrs(logicalShifted(GPR32).setsFlags(), 0x6A200000, "bics"),
  BICSXrr(twoSource(GPR64).setsFlags(), 0xEA200000, "bics"),
  BICSXrs(logicalShifted(GPR64).setsFlags(), 0xEA200000, "bics"),
  ORNWrr(twoSource(GPR32), 0x2A200000, "orn"),
  ORNWrs(logicalShifted(GPR32), 0x2A200000, "orn"),
  ORNXrr(twoSource(GPR64), 0xAA200000, "orn"),
  ORNXrs(logicalShifted(GPR64), 0xAA200000, "orn"),
  EONWrr(twoSource(GPR32), 0x4A200000, "eon"),
  EONWrs(logicalShifted(GPR32), 0x4A200000, "eon"),
  EONXrr(twoSource(GPR64), 0xCA200000, "eon"),
  EONXrs(logicalShifted(GPR64), 0xCA200000, "eon"),

  // Constants.
  MOVNWi(moveWide(GPR32), 0x12800000, "movn"),
  MOVNXi(moveWide(GPR64), 0x92800000, "movn"),
  MOVZWi(moveWide(GPR32), 0x52800000, "movz"),
  MOVZXi(moveWide(GPR64), 0xD2800000, "movz"),
  MOVKWi(moveKeep(GPR32), 0x72800000, "movk"),
  MOVKXi(moveKeep(GPR64), 0xF2800000, "movk"),
  MOVi32imm(anyConstant(GPR32)),
  MOVi64imm(anyConstant(GPR64)),

  // Bit fields, shifts and bit counts.
  SBFMWri(bitfield(GPR32), 0x13000000, "sbfm"),
  SBFMXri(bitfield(GPR64), 0x93400000, "sbfm"),
  BFMWri(bitfieldInsert(GPR32), 0x33000000, "bfm"),
  BFMXri(bitfieldInsert(GPR64), 0xB3400000, "bfm"),
  UBFMWri(bitfield(GPR32), 0x53000000, "ubfm"),
  UBFMXri(bitfield(GPR64), 0xD3400000, "ubfm"),
  EXTRWrri(extract(GPR32), 0x13800000, "extr"),
  EXTRXrri(extract(GPR64), 0x93C00000, "extr"),
  LSLVWr(twoSource(GPR32), 0x1AC02000, "lsl"),
  LSLVXr(twoSource(GPR64), 0x9AC02000, "lsl"),
  LSRVWr(twoSource(GPR32), 0x1AC02400, "lsr"),
  LSRVXr(twoSource(GPR64), 0x9AC02400, "lsr"),
  ASRVWr(twoSource(GPR32), 0x1AC02800, "asr"),
  ASRVXr(twoSource(GPR64), 0x9AC02800, "asr"),
  RORVWr(twoSource(GPR32), 0x1AC02C00, "ror"),
  RORVXr(twoSource(GPR64), 0x9AC02C00, "ror"),
  CLZWr(oneSource(GPR32, GPR32), 0x5AC01000, "clz"),
  CLZXr(oneSource(GPR64, GPR64), 0xDAC01000, "clz"),
  CLSWr(oneSource(GPR32, GPR32), 0x5AC01400, "cls"),
  CLSXr(oneSource(GPR64, GPR64), 0xDAC01400, "cls"),
  RBITWr(oneSource(GPR32, GPR32), 0x5AC00000, "rbit"),
  RBITXr(oneSource(GPR64, GPR64), 0xDAC00000, "rbit"),
  REVWr(oneSource(GPR32, GPR32), 0x5AC00800, "rev"),
  REVXr(oneSource(GPR64, GPR64), 0xDAC00C00, "rev"),
  REV16Wr(oneSource(GPR32, GPR32), 0x5AC00400, "rev16"),
  REV16Xr(oneSource(GPR64, GPR64), 0xDAC00400, "rev16"),
  REV32Xr(oneSource(GPR64, GPR64), 0xDAC00800, "rev32"),

  // Multiplication and division.
  UDIVWr(twoSource(GPR32), 0x1AC00800, "udiv"),
  UDIVXr(twoSource(GPR64), 0x9AC00800, "udiv"),
  SDIVWr(twoSource(GPR32), 0x1AC00C00, "sdiv"),
  SDIVXr(twoSource(GPR64), 0x9AC00C00, "sdiv"),
  MADDWrrr(threeSource(GPR32, GPR32), 0x1B000000, "madd"),
  MADDXrrr(threeSource(GPR64, GPR64), 0x9B000000, "madd"),
  MSUBWrrr(threeSource(GPR32, GPR32), 0x1B008000, "msub"),
  MSUBXrrr(threeSource(GPR64, GPR64), 0x9B008000, "msub"),
  SMADDLrrr(threeSource(GPR64, GPR32), 0x9B200000, "smaddl"),
  SMSUBLrrr(threeSource(GPR64, GPR32), 0x9B208000, "smsubl"),
  SMULHrr(twoSource(GPR64), 0x9B407C00, "smulh"),
  UMADDLrrr(threeSource(GPR64, GPR32), 0x9BA00000, "umaddl"),
  UMSUBLrrr(threeSource(GPR64, GPR32), 0x9BA08000, "umsubl"),
  UMULHrr(twoSource(GPR64), 0x9BC07C00, "umulh"),

  // Conditional data processing.
  CSELWr(conditionalSelect(GPR32), 0x1A800000, "csel"),
  CSELXr(conditionalSelect(GPR64), 0x9A800000, "csel"),
  CSINCWr(conditionalSelect(GPR32), 0x1A800400, "csinc"),
  CSINCXr(conditionalSelect(GPR64), 0x9A800400, "csinc"),
  CSINVWr(conditionalSelect(GPR32), 0x5A800000, "csinv"),
  CSINVXr(conditionalSelect(GPR64), 0xDA800000, "csinv"),
  CSNEGWr(conditionalSelect(GPR32), 0x5A800400, "csneg"),
  CSNEGXr(conditionalSelect(GPR64), 0xDA800400, "csneg"),
  CCMNWi(conditionalCompareImmediate(GPR32), 0x3A400800, "ccmn"),
  CCMNWr(conditionalCompare(GPR32), 0x3A400000, "ccmn"),
  CCMNXi(conditionalCompareImmediate(GPR64), 0xBA400800, "ccmn"),
  CCMNXr(conditionalCompare(GPR64), 0xBA400000, "ccmn"),
  CCMPWi(conditionalCompareImmediate(GPR32), 0x7A400800, "ccmp"),
  CCMPWr(conditionalCompare(GPR32), 0x7A400000, "ccmp"),
  CCMPXi(conditionalCompareImmediate(GPR64), 0xFA400800, "ccmp"),
  CCMPXr(conditionalCompare(GPR64), 0xFA400000, "ccmp"),

  // Control flow.
  B(branch(), 0x14000000, "b"),
  Bcc(conditionalBranch(), 0x54000000, "b"),
  CBZW(compareAndBranch(GPR32), 0x34000000, "cbz"),
  CBZX(compareAndBranch(GPR64), 0xB4000000, "cbz"),
  CBNZW(compareAndBranch(GPR32), 0x35000000, "cbnz"),
  CBNZX(compareAndBranch(GPR64), 0xB5000000, "cbnz"),
  TBZW(testAndBranch(GPR32), 0x36000000, "tbz"),
  TBZX(testAndBranch(GPR64), 0x36000000, "tbz"),
  TBNZW(testAndBranch(GPR32), 0x37000000, "tbnz"),
  TBNZX(testAndBranch(GPR64), 0x37000000, "tbnz"),
  BL(call(), 0x94000000, "bl"),
  RET(returnToRegister(), 0xD65F0000, "ret"),
  RET_ReallyLR(returnToLink(), 0xD65F03C0, "ret"),
  BLR(callToRegister(), 0xD63F0000, "blr"),
  BR(branchToRegister(), 0xD61F0000, "br"),
  TCRETURNdi(tailCall(), 0x14000000, "b"),
  TCRETURNri(tailCallToRegister(), 0xD61F0000, "br"),
  ADRP(page(), 0x90000000, "adrp"),
  MOVaddr(address()),
  MOVaddrJT(address()),
  MOVaddrCP(address()),
  DMB(barrier(), 0xD50330BF, "dmb"),
  BRK(exception(), 0xD4200000, "brk"),
  ADJCALLSTACKDOWN(callFrame()),
  ADJCALLSTACKUP(callFrame()),

  // Loads.
  LDRBBui(load(GPR32, 1).scaled(), 0x39400000, "ldrb"),
  LDURBBi(load(GPR32, 1).unscaled(), 0x38400000, "ldurb"),
  LDRBBroW(load(GPR32, 1).indexedBy(GPR32), 0x38604800, "ldrb"),
  LDRBBroX(load(GPR32, 1).indexedBy(GPR64), 0x38606800, "ldrb"),
  LDRBBpre(load(GPR32, 1).preIndexed(), 0x38400C00, "ldrb"),
  LDRBBpost(load(GPR32, 1).postIndexed(), 0x38400400, "ldrb"),
  LDRHHui(load(GPR32, 2).scaled(), 0x79400000, "ldrh"),
  LDURHHi(load(GPR32, 2).unscaled(), 0x78400000, "ldurh"),
  LDRHHroW(load(GPR32, 2).indexedBy(GPR32), 0x78604800, "ldrh"),
  LDRHHroX(load(GPR32, 2).indexedBy(GPR64), 0x78606800, "ldrh"),
  LDRHHpre(load(GPR32, 2).preIndexed(), 0x78400C00, "ldrh"),
  LDRHHpost(load(GPR32, 2).postIndexed(), 0x78400400, "ldrh"),
  LDRWui(load(GPR32, 4).scaled(), 0xB9400000, "ldr"),
  LDURWi(load(GPR32, 4).unscaled(), 0xB8400000, "ldur"),
  LDRWroW(load(GPR32, 4).indexedBy(GPR32), 0xB8604800, "ldr"),
  LDRWroX(load(GPR32, 4).indexedBy(GPR64), 0xB8606800, "ldr"),
  LDRWpre(load(GPR32, 4).preIndexed(), 0xB8400C00, "ldr"),
  LDRWpost(load(GPR32, 4).postIndexed(), 0xB8400400, "ldr"),
  LDRXui(load(GPR64, 8).scaled(), 0xF9400000, "ldr"),
  LDURXi(load(GPR64, 8).unscaled(), 0xF8400000, "ldur"),
  LDRXroW(load(GPR64, 8).indexedBy(GPR32), 0xF8604800, "ldr"),
  LDRXroX(load(GPR64, 8).indexedBy(GPR64), 0xF8606800, "ldr"),
  LDRXpre(load(GPR64, 8).preIndexed(), 0xF8400C00, "ldr"),
  LDRXpost(load(GPR64, 8).postIndexed(), 0xF8400400, "ldr"),
  LDRSBWui(load(GPR32, 1).scaled(), 0x39C00000, "ldrsb"),
  LDURSBWi(load(GPR32, 1).unscaled(), 0x38C00000, "ldursb"),
  LDRSBWroW(load(GPR32, 1).indexedBy(GPR32), 0x38E04800, "ldrsb"),
  LDRSBWroX(load(GPR32, 1).indexedBy(GPR64), 0x38E06800, "ldrsb"),
  LDRSBWpre(load(GPR32, 1).preIndexed(), 0x38C00C00, "ldrsb"),
  LDRSBWpost(load(GPR32, 1).postIndexed(), 0x38C00400, "ldrsb"),
  LDRSBXui(load(GPR64, 1).scaled(), 0x39800000, "ldrsb"),
  LDURSBXi(load(GPR64, 1).unscaled(), 0x38800000, "ldursb"),
  LDRSBXroW(load(GPR64, 1).indexedBy(GPR32), 0x38A04800, "ldrsb"),
  LDRSBXroX(load(GPR64, 1).indexedBy(GPR64), 0x38A06800, "ldrsb"),
  LDRSBXpre(load(GPR64, 1).preIndexed(), 0x38800C00, "ldrsb"),
  LDRSBXpost(load(GPR64, 1).postIndexed(), 0x38800400, "ldrsb"),
  LDRSHWui(load(GPR32, 2).scaled(), 0x79C00000, "ldrsh"),
  LDURSHWi(load(GPR32, 2).unscaled(), 0x78C00000, "ldursh"),
  LDRSHWroW(load(GPR32, 2).indexedBy(GPR32), 0x78E04800, "ldrsh"),
  LDRSHWroX(load(GPR32, 2).indexedBy(GPR64), 0x78E06800, "ldrsh"),
  LDRSHWpre(load(GPR32, 2).preIndexed(), 0x78C00C00, "ldrsh"),
  LDRSHWpost(load(GPR32, 2).postIndexed(), 0x78C00400, "ldrsh"),
  LDRSHXui(load(GPR64, 2).scaled(), 0x79800000, "ldrsh"),
  LDURSHXi(load(GPR64, 2).unscaled(), 0x78800000, "ldursh"),
  LDRSHXroW(load(GPR64, 2).indexedBy(GPR32), 0x78A04800, "ldrsh"),
  LDRSHXroX(load(GPR64, 2).indexedBy(GPR64), 0x78A06800, "ldrsh"),
  LDRSHXpre(load(GPR64, 2).preIndexed(), 0x78800C00, "ldrsh"),
  LDRSHXpost(load(GPR64, 2).postIndexed(), 0x78800400, "ldrsh"),
  LDRSWui(load(GPR64, 4).scaled(), 0xB9800000, "ldrsw"),
  LDURSWi(load(GPR64, 4).unscaled(), 0xB8800000, "ldursw"),
  LDRSWroW(load(GPR64, 4).indexedBy(GPR32), 0xB8A04800, "ldrsw"),
  LDRSWroX(load(GPR64, 4).indexedBy(GPR64), 0xB8A06800, "ldrsw"),
  LDRSWpre(load(GPR64, 4).preIndexed(), 0xB8800C00, "ldrsw"),
  LDRSWpost(load(GPR64, 4).postIndexed(), 0xB8800400, "ldrsw"),
  LDRBui(load(FPR8, 1).scaled(), 0x3D400000, "ldr"),
  LDURBi(load(FPR8, 1).unscaled(), 0x3C400000, "ldur"),
  LDRBroW(load(FPR8, 1).indexedBy(GPR32), 0x3C604800, "ldr"),
  LDRBroX(load(FPR8, 1).indexedBy(GPR64), 0x3C606800, "ldr"),
  LDRBpre(load(FPR8, 1).preIndexed(), 0x3C400C00, "ldr"),
  LDRBpost(load(FPR8, 1).postIndexed(), 0x3C400400, "ldr"),
  LDRHui(load(FPR16, 2).scaled(), 0x7D400000, "ldr"),
  LDURHi(load(FPR16, 2).unscaled(), 0x7C400000, "ldur"),
  LDRHroW(load(FPR16, 2).indexedBy(GPR32), 0x7C604800, "ldr"),
  LDRHroX(load(FPR16, 2).indexedBy(GPR64), 0x7C606800, "ldr"),
  LDRHpre(load(FPR16, 2).preIndexed(), 0x7C400C00, "ldr"),
  LDRHpost(load(FPR16, 2).postIndexed(), 0x7C400400, "ldr"),
  LDRSui(load(FPR32, 4).scaled(), 0xBD400000, "ldr"),
  LDURSi(load(FPR32, 4).unscaled(), 0xBC400000, "ldur"),
  LDRSroW(load(FPR32, 4).indexedBy(GPR32), 0xBC604800, "ldr"),
  LDRSroX(load(FPR32, 4).indexedBy(GPR64), 0xBC606800, "ldr"),
  LDRSpre(load(FPR32, 4).preIndexed(), 0xBC400C00, "ldr"),
  LDRSpost(load(FPR32, 4).postIndexed(), 0xBC400400, "ldr"),
  LDRDui(load(FPR64, 8).scaled(), 0xFD400000, "ldr"),
  LDURDi(load(FPR64, 8).unscaled(), 0xFC400000, "ldur"),
  LDRDroW(load(FPR64, 8).indexedBy(GPR32), 0xFC604800, "ldr"),
  LDRDroX(load(FPR64, 8).indexedBy(GPR64), 0xFC606800, "ldr"),
  LDRDpre(load(FPR64, 8).preIndexed(), 0xFC400C00, "ldr"),
  LDRDpost(load(FPR64, 8).postIndexed(), 0xFC400400, "ldr"),
  LDRQui(load(FPR128, 16).scaled(), 0x3DC00000, "ldr"),
  LDURQi(load(FPR128, 16).unscaled(), 0x3CC00000, "ldur"),
  LDRQroW(load(FPR128, 16).indexedBy(GPR32), 0x3CE04800, "ldr"),
  LDRQroX(load(FPR128, 16).indexedBy(GPR64), 0x3CE06800, "ldr"),
  LDRQpre(load(FPR128, 16).preIndexed(), 0x3CC00C00, "ldr"),
  LDRQpost(load(FPR128, 16).postIndexed(), 0x3CC00400, "ldr"),

  // Stores.
  STRBBui(store(GPR32, 1).scaled(), 0x39000000, "strb"),
  STURBBi(store(GPR32, 1).unscaled(), 0x38000000, "sturb"),
  STRBBroW(store(GPR32, 1).indexedBy(GPR32), 0x38204800, "strb"),
  STRBBroX(store(GPR32, 1).indexedBy(GPR64), 0x38206800, "strb"),
  STRBBpre(store(GPR32, 1).preIndexed(), 0x38000C00, "strb"),
  STRBBpost(store(GPR32, 1).postIndexed(), 0x38000400, "strb"),
  STRHHui(store(GPR32, 2).scaled(), 0x79000000, "strh"),
  STURHHi(store(GPR32, 2).unscaled(), 0x78000000, "sturh"),
  STRHHroW(store(GPR32, 2).indexedBy(GPR32), 0x78204800, "strh"),
  STRHHroX(store(GPR32, 2).indexedBy(GPR64), 0x78206800, "strh"),
  STRHHpre(store(GPR32, 2).preIndexed(), 0x78000C00, "strh"),
  STRHHpost(store(GPR32, 2).postIndexed(), 0x78000400, "strh"),
  STRWui(store(GPR32, 4).scaled(), 0xB9000000, "str"),
  STURWi(store(GPR32, 4).unscaled(), 0xB8000000, "stur"),
  STRWroW(store(GPR32, 4).indexedBy(GPR32), 0xB8204800, "str"),
  STRWroX(store(GPR32, 4).indexedBy(GPR64), 0xB8206800, "str"),
  STRWpre(store(GPR32, 4).preIndexed(), 0xB8000C00, "str"),
  STRWpost(store(GPR32, 4).postIndexed(), 0xB8000400, "str"),
  STRXui(store(GPR64, 8).scaled(), 0xF9000000, "str"),
  STURXi(store(GPR64, 8).unscaled(), 0xF8000000, "stur"),
  STRXroW(store(GPR64, 8).indexedBy(GPR32), 0xF8204800, "str"),
  STRXroX(store(GPR64, 8).indexedBy(GPR64), 0xF8206800, "str"),
  STRXpre(store(GPR64, 8).preIndexed(), 0xF8000C00, "str"),
  STRXpost(store(GPR64, 8).postIndexed(), 0xF8000400, "str"),
  STRBui(store(FPR8, 1).scaled(), 0x3D000000, "str"),
  STURBi(store(FPR8, 1).unscaled(), 0x3C000000, "stur"),
  STRBroW(store(FPR8, 1).indexedBy(GPR32), 0x3C204800, "str"),
  STRBroX(store(FPR8, 1).indexedBy(GPR64), 0x3C206800, "str"),
  STRBpre(store(FPR8, 1).preIndexed(), 0x3C000C00, "str"),
  STRBpost(store(FPR8, 1).postIndexed(), 0x3C000400, "str"),
  STRHui(store(FPR16, 2).scaled(), 0x7D000000, "str"),
  STURHi(store(FPR16, 2).unscaled(), 0x7C000000, "stur"),
  STRHroW(store(FPR16, 2).indexedBy(GPR32), 0x7C204800, "str"),
  STRHroX(store(FPR16, 2).indexedBy(GPR64), 0x7C206800, "str"),
  STRHpre(store(FPR16, 2).preIndexed(), 0x7C000C00, "str"),
  STRHpost(store(FPR16, 2).postIndexed(), 0x7C000400, "str"),
  STRSui(store(FPR32, 4).scaled(), 0xBD000000, "str"),
  STURSi(store(FPR32, 4).unscaled(), 0xBC000000, "stur"),
  STRSroW(store(FPR32, 4).indexedBy(GPR32), 0xBC204800, "str"),
  STRSroX(store(FPR32, 4).indexedBy(GPR64), 0xBC206800, "str"),
  STRSpre(store(FPR32, 4).preIndexed(), 0xBC000C00, "str"),
  STRSpost(store(FPR32, 4).postIndexed(), 0xBC000400, "str"),
  STRDui(store(FPR64, 8).scaled(), 0xFD000000, "str"),
  STURDi(store(FPR64, 8).unscaled(), 0xFC000000, "stur"),
  STRDroW(store(FPR64, 8).indexedBy(GPR32), 0xFC204800, "str"),
  STRDroX(store(FPR64, 8).indexedBy(GPR64), 0xFC206800, "str"),
  STRDpre(store(FPR64, 8).preIndexed(), 0xFC000C00, "str"),
  STRDpost(store(FPR64, 8).postIndexed(), 0xFC000400, "str"),
  STRQui(store(FPR128, 16).scaled(), 0x3D800000, "str"),
  STURQi(store(FPR128, 16).unscaled(), 0x3C800000, "stur"),
  STRQroW(store(FPR128, 16).indexedBy(GPR32), 0x3CA04800, "str"),
  STRQroX(store(FPR128, 16).indexedBy(GPR64), 0x3CA06800, "str"),
  STRQpre(store(FPR128, 16).preIndexed(), 0x3C800C00, "str"),
  STRQpost(store(FPR128, 16).postIndexed(), 0x3C800400, "str"),

  // Pairs, which push and pop saved registers.
  STPXpre(store(GPR64, 8).pairPreIndexed(), 0xA9800000, "stp"),
  STPDpre(store(FPR64, 8).pairPreIndexed(), 0x6D800000, "stp"),
  LDPXpost(load(GPR64, 8).pairPostIndexed(), 0xA8C00000, "ldp"),
  LDPDpost(load(FPR64, 8).pairPostIndexed(), 0x6CC00000, "ldp"),

  // Floating-point and vector registers.
  FMOVWSr(oneSource(FPR32, GPR32), 0x1E270000, "fmov"),
  FMOVSWr(oneSource(GPR32, FPR32), 0x1E260000, "fmov"),
  FMOVXDr(oneSource(FPR64, GPR64), 0x9E670000, "fmov"),
  FMOVDXr(oneSource(GPR64, FPR64), 0x9E660000, "fmov"),
  FMOVSr(oneSource(FPR32, FPR32), 0x1E204000, "fmov"),
  FMOVDr(oneSource(FPR64, FPR64), 0x1E604000, "fmov");

  private final Format format;
  private final int fixedBits;
  private final String mnemonic;

  AArch64Opcode(Format format, int fixedBits, String mnemonic) {
    this.format = format;
    this.fixedBits = fixedBits;
    this.mnemonic = mnemonic;
  }

  AArch64Opcode(Format pseudo) {
    this(pseudo, 0, "");
  }

  @Override
  public List<OperandSpec> operands() {
    return format.operands();
  }

  @Override
  public int defCount() {
    return format.defCount();
  }

  @Override
  public int traits() {
    return format.traits();
  }

  @Override
  public List<PhysicalRegister> implicitDefs() {
    return format.implicitDefs();
  }

  @Override
  public List<PhysicalRegister> implicitUses() {
    return format.implicitUses();
  }

  @Override
  public boolean isPseudo() {
    return mnemonic.isEmpty();
  }

  /** The bytes that one unit of a load's or store's immediate offset stands for; else 0. */
  public int offsetScale() {
    return format.offsetScale();
  }

  @Override
  public int encode(Instruction instruction, int displacement) {
    return fixedBits | format.encode(instruction, displacement);
  }

  @Override
  public String assembly(Instruction instruction, Function<Operand, String> labels) {
    return Aliases.preferred(mnemonic + format.text(instruction, labels));
  }
}
