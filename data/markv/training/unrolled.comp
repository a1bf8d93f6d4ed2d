#version 450

// Long stretches of code that repeat with small changes, as generators and unrolling make them.

layout(local_size_x = 64) in;
layout(set = 0, binding = 0) buffer State { vec4 cells[]; } state;
layout(set = 0, binding = 1) buffer Keys { uint keys[]; };
layout(set = 0, binding = 2) uniform sampler2D source;

#define TIMES40(M) \
    M(3) M(7) M(12) M(18) M(21) M(22) M(35) M(41) M(44) M(50) M(58) M(63) M(67) M(71) M(79) M(86) \
    M(90) M(97) M(104) M(113) M(125) M(131) M(138) M(146) M(152) M(169) M(177) M(180) M(194) \
    M(203) M(218) M(226) M(239) M(247) M(255) M(268) M(274) M(289) M(296) M(311)

#define STAGE(n) \
    vec4 stage##n(vec4 x, float gain) { \
        vec4 y = x.wxyz * (n / 1000.0) + cos(x * gain); \
        for (int i = 0; i < n % 5 + 2; i++) { if (y.x > n / 8.0) y = fract(y); else y.y += gain; } \
        return y; \
    }
#define CALL(n) cell = stage##n(cell, float(n));
#define TAP(n) vec4 tap##n = textureLod(source, uv + vec2(n % 7, n / 50) / 64.0, 0.0); cell += tap##n * (n / 4000.0);
#define ROUND(n) a += (b ^ c) + keys[n]; a = a << (n % 13 + 1) | a >> (31 - n % 13); t = c; c = b; b = a; a = t;
#define STORE(n) if (a > n) { state.cells[id + n] = cell - state.cells[id]; }
#define STEP(n) cell = sqrt(abs(cell)) - cell.zxwy * uv.x;
#define ENTRY(n) sin(float(n)),

const float table[] = float[](TIMES40(ENTRY) 0.0);

TIMES40(STAGE)

void main() {
    uint id = gl_GlobalInvocationID.x;
    uint a = id, b = keys[0], c = keys[1], t;
    vec4 cell = state.cells[id];
    vec2 uv = cell.xy;

    TIMES40(CALL)
    TIMES40(TAP)
    TIMES40(ROUND)
    TIMES40(STEP)
    TIMES40(STORE)
    state.cells[id] = cell * table[a % 37u];
}
