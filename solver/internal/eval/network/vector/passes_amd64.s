#include "textflag.h"

// Every length here is a positive multiple of 32.

#define POOL(offset, floor, x, sum, most) \
	VMAXPS offset(SI), floor, x; \
	VADDPS x, sum, sum; \
	VMAXPS x, most, most

#define STORE(a, b, c, d) \
	VMOVUPS a, (DI); \
	VMOVUPS b, 32(DI); \
	VMOVUPS c, 64(DI); \
	VMOVUPS d, 96(DI)

// func poolAVX2(sums, maxima, first *float32, rows, step int, floor float32)
TEXT ·poolAVX2(SB), NOSPLIT, $0-44
	MOVQ         first+16(FP), SI
	MOVQ         rows+24(FP), CX
	MOVQ         step+32(FP), DX
	VZEROALL
	VBROADCASTSS floor+40(FP), Y8
	VMOVAPS      Y8, Y4
	VMOVAPS      Y8, Y5
	VMOVAPS      Y8, Y6
	VMOVAPS      Y8, Y7

loop:
	POOL(0, Y8, Y9, Y0, Y4)
	POOL(32, Y8, Y9, Y1, Y5)
	POOL(64, Y8, Y9, Y2, Y6)
	POOL(96, Y8, Y9, Y3, Y7)
	ADDQ DX, SI
	DECQ CX
	JNZ  loop

	MOVQ sums+0(FP), DI
	STORE(Y0, Y1, Y2, Y3)
	MOVQ maxima+8(FP), DI
	STORE(Y4, Y5, Y6, Y7)
	VZEROUPPER
	RET

// func poolAVX512(sums, maxima, first *float32, rows, step int, floor float32)
TEXT ·poolAVX512(SB), NOSPLIT, $0-44
	MOVQ         first+16(FP), SI
	MOVQ         rows+24(FP), CX
	MOVQ         step+32(FP), DX
	VZEROALL
	VBROADCASTSS floor+40(FP), Z8
	VMOVAPS      Z8, Z4
	VMOVAPS      Z8, Z5

loop:
	POOL(0, Z8, Z9, Z0, Z4)
	POOL(64, Z8, Z9, Z1, Z5)
	ADDQ DX, SI
	DECQ CX
	JNZ  loop

	MOVQ    sums+0(FP), DI
	VMOVUPS Z0, (DI)
	VMOVUPS Z1, 64(DI)
	MOVQ    maxima+8(FP), DI
	VMOVUPS Z4, (DI)
	VMOVUPS Z5, 64(DI)
	VZEROUPPER
	RET

// func rectifyFast(out, in []float32)
TEXT ·rectifyFast(SB), NOSPLIT, $0-48
	MOVQ   out_base+0(FP), DI
	MOVQ   in_base+24(FP), SI
	MOVQ   in_len+32(FP), CX
	VXORPS Y8, Y8, Y8

loop:
	VMAXPS (SI), Y8, Y0
	VMAXPS 32(SI), Y8, Y1
	VMAXPS 64(SI), Y8, Y2
	VMAXPS 96(SI), Y8, Y3
	STORE(Y0, Y1, Y2, Y3)
	ADDQ   $128, SI
	ADDQ   $128, DI
	SUBQ   $32, CX
	JGT    loop
	VZEROUPPER
	RET

// The comparison 1 is "less than": 0 < gate.
#define GATE(offset, sum) \
	VCMPPS $1, offset(BX), Y8, sum; \
	VANDPS offset(SI), sum, sum; \
	VADDPS offset(DI), sum, sum

// func addWherePositiveFast(sum, terms, gates []float32)
TEXT ·addWherePositiveFast(SB), NOSPLIT, $0-72
	MOVQ   sum_base+0(FP), DI
	MOVQ   terms_base+24(FP), SI
	MOVQ   terms_len+32(FP), CX
	MOVQ   gates_base+48(FP), BX
	VXORPS Y8, Y8, Y8

loop:
	GATE(0, Y0)
	GATE(32, Y1)
	GATE(64, Y2)
	GATE(96, Y3)
	STORE(Y0, Y1, Y2, Y3)
	ADDQ $128, SI
	ADDQ $128, DI
	ADDQ $128, BX
	SUBQ $32, CX
	JGT  loop
	VZEROUPPER
	RET

#define ROUND(offset, to) \
	VMULPS    offset(SI), Y8, to; \
	VCVTPS2DQ to, to

// func quantiseAVX2(out []uint8, in []float32, factor float32)
TEXT ·quantiseAVX2(SB), NOSPLIT, $0-52
	MOVQ         out_base+0(FP), DI
	MOVQ         in_base+24(FP), SI
	MOVQ         in_len+32(FP), CX
	VBROADCASTSS factor+48(FP), Y8

	// Packing works within each half of a register. Y9 puts the groups of four back in order.
	MOVQ      $0x0703060205010400, AX
	VMOVQ     AX, X9
	VPMOVZXBD X9, Y9

loop:
	ROUND(0, Y0)
	ROUND(32, Y1)
	ROUND(64, Y2)
	ROUND(96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKUSWB Y2, Y0, Y0  // negative numbers become 0
	VPERMD    Y0, Y9, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	SUBQ      $32, CX
	JGT       loop
	VZEROUPPER
	RET

// func quantiseAVX512(out []uint8, in []float32, factor float32)
TEXT ·quantiseAVX512(SB), NOSPLIT, $0-52
	MOVQ         out_base+0(FP), DI
	MOVQ         in_base+24(FP), SI
	MOVQ         in_len+32(FP), CX
	VBROADCASTSS factor+48(FP), Z8
	MOVQ         $0x0d0905010c080400, AX
	VMOVQ        AX, X9
	VPMOVZXBD    X9, Y9

loop:
	VMULPS    (SI), Z8, Z0
	VMULPS    64(SI), Z8, Z1
	VCVTPS2DQ Z0, Z0
	VCVTPS2DQ Z1, Z1
	VPACKSSDW Z1, Z0, Z0
	VPACKUSWB Z0, Z0, Z0
	VPERMD    Z0, Z9, Z0
	VMOVDQU   Y0, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	SUBQ      $32, CX
	JGT       loop
	VZEROUPPER
	RET

// PAIR gives the bits that one of two neighbours has, and those that both have.
#define PAIR(i, once, twice) \
	MOVL    (4*i)(DX), R8; \
	MOVL    (4*i+4)(DX), R9; \
	SHLQ    $5, R8; \
	SHLQ    $5, R9; \
	VMOVDQU (DI)(R8*1), twice; \
	VMOVDQU (DI)(R9*1), Y6; \
	VPOR    Y6, twice, once; \
	VPAND   Y6, twice, twice

// MERGE adds another pair to Y0 and Y1.
#define MERGE(once, twice) \
	VPAND Y0, once, Y6; \
	VPOR  twice, Y1, Y1; \
	VPOR  Y6, Y1, Y1; \
	VPOR  once, Y0, Y0

// There may be any number of rows. Y7 gathers the new bits.
// func sweepFast(of []Lanes, rows []Row, near [][6]Row, mask uint64) (changed bool)
TEXT ·sweepFast(SB), NOSPLIT, $0-81
	MOVQ         of_base+0(FP), DI
	MOVQ         rows_base+24(FP), SI
	MOVQ         rows_len+32(FP), CX
	MOVQ         near_base+48(FP), BX
	VPBROADCASTQ mask+72(FP), Y8
	VPXOR        Y7, Y7, Y7
	JMP          next

loop:
	MOVL     (SI), AX
	LEAQ     (AX)(AX*2), DX
	LEAQ     (BX)(DX*8), DX
	PAIR(0, Y0, Y1)
	PAIR(2, Y2, Y3)
	PAIR(4, Y4, Y5)
	MERGE(Y2, Y3)
	MERGE(Y4, Y5)
	VPBLENDD $0xcc, Y1, Y0, Y0
	VPADDQ   Y0, Y0, Y0
	VPAND    Y8, Y0, Y0
	SHLQ     $5, AX
	VMOVDQU  (DI)(AX*1), Y1
	VPANDN   Y0, Y1, Y2
	VPOR     Y2, Y7, Y7
	VPOR     Y0, Y1, Y1
	VMOVDQU  Y1, (DI)(AX*1)
	ADDQ     $4, SI

next:
	DECQ   CX
	JGE    loop
	VPTEST Y7, Y7
	SETNE  changed+80(FP)
	VZEROUPPER
	RET
