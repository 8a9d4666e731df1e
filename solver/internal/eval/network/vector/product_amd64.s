#include "go_asm.h"
#include "textflag.h"

// Both kernels keep the tile's sums in registers, and a pointer to each of a's rows.
// DI is the tile, SI the row of b, BX the list of a's columns, and CX those that are left.

#define A_ROW(i, to) \
	MOVLQSX (4*i)(BX), to; \
	IMULQ   productTile_aRowStep(DI), to; \
	ADDQ    productTile_a(DI), to

#define START \
	MOVQ productTile_aColumns(DI), BX; \
	MOVQ productTile_b(DI), SI; \
	MOVQ productTile_depth(DI), CX

#define A_COLUMN \
	MOVLQSX (BX), AX; \
	IMULQ   productTile_aColumnStep(DI), AX

#define NEXT \
	ADDQ $4, BX; \
	ADDQ productTile_bStep(DI), SI; \
	DECQ CX

#define STEP(row, x, b0, b1, sum0, sum1) \
	VBROADCASTSS (row)(AX*1), x; \
	VFMADD231PS  b0, x, sum0; \
	VFMADD231PS  b1, x, sum1

// Rows are added to c one after another, since two of them may be the same.
#define ADD_TO_C(i, half, sum0, sum1) \
	MOVLQSX (4*i)(BX), AX; \
	IMULQ   productTile_cStep(DI), AX; \
	ADDQ    productTile_c(DI), AX; \
	VADDPS  (AX), sum0, sum0; \
	VADDPS  half(AX), sum1, sum1; \
	VMOVUPS sum0, (AX); \
	VMOVUPS sum1, half(AX)

// func productAVX512(t *productTile)
TEXT ·productAVX512(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), DI
	MOVQ productTile_aRows(DI), BX
	A_ROW(0, DX)
	A_ROW(1, R8)
	A_ROW(2, R9)
	A_ROW(3, R10)
	A_ROW(4, R11)
	A_ROW(5, R12)
	A_ROW(6, R13)
	A_ROW(7, R14)
	START
	VZEROALL

loop:
	A_COLUMN
	VMOVUPS (SI), Z16
	VMOVUPS 64(SI), Z17
	STEP(DX, Z18, Z16, Z17, Z0, Z1)
	STEP(R8, Z19, Z16, Z17, Z2, Z3)
	STEP(R9, Z18, Z16, Z17, Z4, Z5)
	STEP(R10, Z19, Z16, Z17, Z6, Z7)
	STEP(R11, Z18, Z16, Z17, Z8, Z9)
	STEP(R12, Z19, Z16, Z17, Z10, Z11)
	STEP(R13, Z18, Z16, Z17, Z12, Z13)
	STEP(R14, Z19, Z16, Z17, Z14, Z15)
	NEXT
	JNZ loop

	MOVQ productTile_cRows(DI), BX
	ADD_TO_C(0, 64, Z0, Z1)
	ADD_TO_C(1, 64, Z2, Z3)
	ADD_TO_C(2, 64, Z4, Z5)
	ADD_TO_C(3, 64, Z6, Z7)
	ADD_TO_C(4, 64, Z8, Z9)
	ADD_TO_C(5, 64, Z10, Z11)
	ADD_TO_C(6, 64, Z12, Z13)
	ADD_TO_C(7, 64, Z14, Z15)
	VZEROUPPER
	RET

// func productAVX2(t *productTile)
TEXT ·productAVX2(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), DI
	MOVQ productTile_aRows(DI), BX
	A_ROW(0, R8)
	A_ROW(1, R9)
	A_ROW(2, R10)
	A_ROW(3, R11)
	START
	VZEROALL

loop:
	A_COLUMN
	VMOVUPS (SI), Y8
	VMOVUPS 32(SI), Y9
	STEP(R8, Y10, Y8, Y9, Y0, Y1)
	STEP(R9, Y11, Y8, Y9, Y2, Y3)
	STEP(R10, Y10, Y8, Y9, Y4, Y5)
	STEP(R11, Y11, Y8, Y9, Y6, Y7)
	NEXT
	JNZ loop

	MOVQ productTile_cRows(DI), BX
	ADD_TO_C(0, 32, Y0, Y1)
	ADD_TO_C(1, 32, Y2, Y3)
	ADD_TO_C(2, 32, Y4, Y5)
	ADD_TO_C(3, 32, Y6, Y7)
	VZEROUPPER
	RET

// func rowProductAVX2(sum, a, b *float32, depth, step int)
TEXT ·rowProductAVX2(SB), NOSPLIT, $0-40
	MOVQ    sum+0(FP), DI
	MOVQ    a+8(FP), AX
	MOVQ    b+16(FP), SI
	MOVQ    depth+24(FP), CX
	MOVQ    step+32(FP), DX
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3

loop:
	VBROADCASTSS (AX), Y4
	VFMADD231PS  (SI), Y4, Y0
	VFMADD231PS  32(SI), Y4, Y1
	VFMADD231PS  64(SI), Y4, Y2
	VFMADD231PS  96(SI), Y4, Y3
	ADDQ         $4, AX
	ADDQ         DX, SI
	DECQ         CX
	JNZ          loop

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VZEROUPPER
	RET
