#include "go_asm.h"
#include "textflag.h"

// Both kernels keep the tile's sums in registers, and a pointer to each row that the tap reads.
// DI is the tile, SI the weights, BX the tap's list of rows, CX the taps that are left, and AX the input.

#define START \
	MOVQ convolutionTile_weights(DI), SI; \
	MOVQ convolutionTile_rows(DI), BX; \
	MOVQ convolutionTile_taps(DI), CX; \
	VZEROALL

#define IN_ROW(i, to) \
	MOVLQSX (4*i)(BX), to; \
	IMULQ   convolutionTile_inputs(DI), to; \
	ADDQ    convolutionTile_in(DI), to

#define NEXT_GROUP \
	ADDQ $128, SI; \
	ADDQ $4, AX; \
	CMPQ AX, convolutionTile_inputs(DI)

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
	START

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
	NEXT_GROUP
	JLT group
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

// Y8 and Y9 are four inputs of each row, and Y13 is a 1 in each 16 bits.
#define STEP256(offset, sum0, sum1) \
	VMOVDQU    offset(SI), Y10; \
	VPMADDUBSW Y10, Y8, Y11; \
	VPMADDUBSW Y10, Y9, Y12; \
	VPMADDWD   Y13, Y11, Y11; \
	VPMADDWD   Y13, Y12, Y12; \
	VPADDD     Y11, sum0, sum0; \
	VPADDD     Y12, sum1, sum1

#define OUT_ROW256(sum0, sum1, sum2, sum3) \
	ADD_TO_OUT(0, sum0, Y8); \
	ADD_TO_OUT(32, sum1, Y9); \
	ADD_TO_OUT(64, sum2, Y10); \
	ADD_TO_OUT(96, sum3, Y11); \
	ADDQ convolutionTile_outStep(DI), AX

// func convolveAVX2(t *convolutionTile)
TEXT ·convolveAVX2(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), DI
	START
	VPCMPEQW Y13, Y13, Y13
	VPSRLW   $15, Y13, Y13

tap:
	IN_ROW(0, R8)
	IN_ROW(1, R9)
	XORQ AX, AX

group:
	VPBROADCASTD (R8)(AX*1), Y8
	VPBROADCASTD (R9)(AX*1), Y9
	STEP256(0, Y0, Y4)
	STEP256(32, Y1, Y5)
	STEP256(64, Y2, Y6)
	STEP256(96, Y3, Y7)
	NEXT_GROUP
	JLT group
	NEXT_TAP
	JNZ tap

	MOVQ         convolutionTile_units(DI), AX
	VBROADCASTSS convolutionTile_unit(DI), Y12
	VMULPS       (AX), Y12, Y8
	VMULPS       32(AX), Y12, Y9
	VMULPS       64(AX), Y12, Y10
	VMULPS       96(AX), Y12, Y11
	MOVQ         convolutionTile_out(DI), AX
	OUT_ROW256(Y0, Y1, Y2, Y3)
	OUT_ROW256(Y4, Y5, Y6, Y7)
	VZEROUPPER
	RET
