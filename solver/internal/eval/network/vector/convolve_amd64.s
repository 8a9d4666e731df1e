#include "go_asm.h"
#include "textflag.h"

// Both kernels keep a pointer to each row that the tap reads.
// DI is the tile, SI the weights, BX the tap's list of rows, and CX the taps that are left.

#define IN_ROW(i, to) \
	MOVLQSX (4*i)(BX), to; \
	IMULQ   convolutionTile_inputs(DI), to; \
	ADDQ    convolutionTile_in(DI), to

#define NEXT_TAP \
	ADDQ convolutionTile_stepBetweenTaps(DI), BX; \
	DECQ CX

// The product is rounded before it is added, as in the plain kernel.
#define ADD_TO_OUT(offset, sum, units) \
	VCVTDQ2PS sum, sum; \
	VMULPS    units, sum, sum; \
	VADDPS    offset(AX), sum, sum; \
	VMOVUPS   sum, offset(AX)

#define STEP512(row, x, sum0, sum1) \
	VPBROADCASTD (row)(AX*1), x; \
	VPDPBUSD     Z16, x, sum0; \
	VPDPBUSD     Z17, x, sum1

#define OUT_ROW512(sum0, sum1) \
	ADD_TO_OUT(0, sum0, Z16); \
	ADD_TO_OUT(64, sum1, Z17); \
	ADDQ convolutionTile_outStep(DI), AX

// func convolveAVX512(t *convolutionTile)
TEXT ·convolveAVX512(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), DI
	MOVQ convolutionTile_weights(DI), SI
	MOVQ convolutionTile_rows(DI), BX
	MOVQ convolutionTile_taps(DI), CX
	VZEROALL

tap:
	IN_ROW(0, DX)
	IN_ROW(1, R8)
	IN_ROW(2, R9)
	IN_ROW(3, R10)
	IN_ROW(4, R11)
	IN_ROW(5, R12)
	IN_ROW(6, R13)
	IN_ROW(7, R14)
	XORQ AX, AX

group:
	VMOVDQU32 (SI), Z16
	VMOVDQU32 64(SI), Z17
	STEP512(DX, Z18, Z0, Z1)
	STEP512(R8, Z19, Z2, Z3)
	STEP512(R9, Z18, Z4, Z5)
	STEP512(R10, Z19, Z6, Z7)
	STEP512(R11, Z18, Z8, Z9)
	STEP512(R12, Z19, Z10, Z11)
	STEP512(R13, Z18, Z12, Z13)
	STEP512(R14, Z19, Z14, Z15)
	ADDQ $128, SI
	ADDQ $4, AX
	CMPQ AX, convolutionTile_inputs(DI)
	JLT  group
	NEXT_TAP
	JNZ tap

	MOVQ         convolutionTile_units(DI), AX
	VBROADCASTSS convolutionTile_unit(DI), Z18
	VMULPS       (AX), Z18, Z16
	VMULPS       64(AX), Z18, Z17
	MOVQ         convolutionTile_out(DI), AX
	OUT_ROW512(Z0, Z1)
	OUT_ROW512(Z2, Z3)
	OUT_ROW512(Z4, Z5)
	OUT_ROW512(Z6, Z7)
	OUT_ROW512(Z8, Z9)
	OUT_ROW512(Z10, Z11)
	OUT_ROW512(Z12, Z13)
	OUT_ROW512(Z14, Z15)
	VZEROUPPER
	RET

// The AVX2 kernel adds up a run of 32 inputs in 16 bits, which NewKernel has made safe. That halves its
// multiplications. Y0 to Y7 are those sums, Y8 and Y9 four inputs of each row, and Y13 a 1 in each 16 bits.
// The sums of 32 bits are on the stack, from R10.

#define INPUTS256(group) \
	VBROADCASTSS (4*group)(R8), Y8; \
	VBROADCASTSS (4*group)(R9), Y9

#define SET256(offset, sum0, sum1) \
	VMOVDQU    offset(SI), Y10; \
	VPMADDUBSW Y10, Y8, sum0; \
	VPMADDUBSW Y10, Y9, sum1

#define STEP256(offset, sum0, sum1) \
	VMOVDQU    (offset)(SI), Y10; \
	VPMADDUBSW Y10, Y8, Y11; \
	VPMADDUBSW Y10, Y9, Y12; \
	VPADDW     Y11, sum0, sum0; \
	VPADDW     Y12, sum1, sum1

#define GROUP256(group) \
	INPUTS256(group); \
	STEP256(128*group, Y0, Y4); \
	STEP256(128*group+32, Y1, Y5); \
	STEP256(128*group+64, Y2, Y6); \
	STEP256(128*group+96, Y3, Y7)

#define WIDEN256(offset, sum) \
	VPMADDWD Y13, sum, sum; \
	VPADDD   offset(R10), sum, sum; \
	VMOVDQA  sum, offset(R10)

#define CLEAR256(offset, sum) \
	VMOVDQA Y14, offset(R10)

#define EACH_SUM(do) \
	do(0, Y0); \
	do(32, Y1); \
	do(64, Y2); \
	do(96, Y3); \
	do(128, Y4); \
	do(160, Y5); \
	do(192, Y6); \
	do(224, Y7)

#define OUT_ROW256(sum0, sum1, sum2, sum3) \
	ADD_TO_OUT(0, sum0, Y8); \
	ADD_TO_OUT(32, sum1, Y9); \
	ADD_TO_OUT(64, sum2, Y10); \
	ADD_TO_OUT(96, sum3, Y11); \
	ADDQ convolutionTile_outStep(DI), AX

// func convolveAVX2(t *convolutionTile)
TEXT ·convolveAVX2(SB), NOSPLIT, $288-8
	MOVQ     t+0(FP), DI
	LEAQ     31(SP), R10
	ANDQ     $-32, R10
	VPCMPEQW Y13, Y13, Y13
	VPSRLW   $15, Y13, Y13
	VPXOR    Y14, Y14, Y14
	MOVQ     convolutionTile_rows(DI), R11
	MOVQ     convolutionTile_out(DI), AX
	MOVQ     convolutionTile_height(DI), R12

	// R13 is two blank rows, side by side.
	MOVL convolutionTile_blank(DI), R13
	MOVQ R13, DX
	SHLQ $32, DX
	ORQ  DX, R13

rows:
	MOVQ convolutionTile_weights(DI), SI
	MOVQ R11, BX
	MOVQ convolutionTile_taps(DI), CX
	EACH_SUM(CLEAR256)

tap:
	MOVQ convolutionTile_inputs(DI), DX
	CMPQ R13, (BX)
	JEQ  skip
	IN_ROW(0, R8)
	IN_ROW(1, R9)

run:
	INPUTS256(0)
	SET256(0, Y0, Y4)
	SET256(32, Y1, Y5)
	SET256(64, Y2, Y6)
	SET256(96, Y3, Y7)
	GROUP256(1)
	GROUP256(2)
	GROUP256(3)
	GROUP256(4)
	GROUP256(5)
	GROUP256(6)
	GROUP256(7)
	EACH_SUM(WIDEN256)
	ADDQ $1024, SI
	ADDQ $32, R8
	ADDQ $32, R9
	SUBQ $32, DX
	JGT  run

next:
	NEXT_TAP
	JNZ  tap

	MOVQ         convolutionTile_units(DI), DX
	VBROADCASTSS convolutionTile_unit(DI), Y12
	VMULPS       (DX), Y12, Y8
	VMULPS       32(DX), Y12, Y9
	VMULPS       64(DX), Y12, Y10
	VMULPS       96(DX), Y12, Y11
	OUT_ROW256(Y0, Y1, Y2, Y3)
	OUT_ROW256(Y4, Y5, Y6, Y7)
	ADDQ         $8, R11
	SUBQ         $2, R12
	JGT          rows
	VZEROUPPER
	RET

skip:
	SHLQ $5, DX
	ADDQ DX, SI
	JMP  next
