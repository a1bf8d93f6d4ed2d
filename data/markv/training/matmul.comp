#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

// Multiplies a matrix of quantized weights by a vector. Every block holds 32 elements of four
// bits each, and one scale that is shared between them. The number of columns should be a
// multiple of the block size; rows beyond the end of the buffer are ignored.

layout (local_size_x_id = 0) in;
layout (constant_id = 1) const uint BLOCK_SIZE = 32;
layout (constant_id = 2) const int ACTIVATION = 0;

struct Block { float16_t scale; uint data[4]; };

layout (binding = 0) readonly restrict buffer A { Block data_a[]; };
layout (binding = 1) readonly restrict buffer B { vec4 data_b[]; };
layout (binding = 2) writeonly buffer D { float data_d[]; };
layout (binding = 3) coherent buffer Status { uint64_t checksum; double error; int flags; };

layout (push_constant) uniform parameter
{
    uint rows; uint cols; uint stride_a; uint stride_b; uint batch_stride; uint offset;
    float alpha; float beta;
} p;

shared float partial[BLOCK_SIZE * 2];

vec4 unpack(const uint bits) {
    return vec4(bits & 0xF, (bits >> 4) & 0xF, (bits >> 8) & 0xF, bitfieldExtract(bits, 12, 4)) - 8.0f;
}

float activate(float x) {
    if (ACTIVATION == 1) return max(x, 0.0f);
    if (ACTIVATION == 2) return x / (1.0f + exp(-x));
    if (ACTIVATION == 3) return 0.5f * x * (1.0f + tanh(0.7978845608f * (x + 0.044715f * x * x * x)));
    return x;
}

void main() {
    const uint tid = gl_LocalInvocationID.x;
    const uint row = gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.z;
    const uint batch = gl_GlobalInvocationID.y;

    if (row >= p.rows || batch > 65535) {
        return;
    }

    float acc[4] = float[](0.0f, 0.0f, 0.0f, 0.0f);
    for (uint col = tid; col < (p.cols + 31) / 32; col += gl_WorkGroupSize.x) {
        const uint ia = row * p.stride_a + col;
        const uint ib = batch * p.batch_stride + col * 8 + p.offset;
        [[unroll]] for (uint k = 0; k < 4; ++k) {
            const uint bits = data_a[ia].data[k];
            const float sum = dot(unpack(bits), data_b[ib + 2 * k]) + dot(unpack(bits >> 16), data_b[ib + 2 * k + 1]);
            acc[k] = fma(float(data_a[ia].scale), sum, acc[k]);
        }
    }

    // Sum up the partial results and write back the final one.
    partial[tid] = acc[0] + acc[1] + acc[2] + acc[3];
    barrier();
    uint s = BLOCK_SIZE / 2;
    do {
        if (tid < s) {
            partial[tid] += partial[tid + s];
        }
        barrier();
        s >>= 1;
    } while (s > 0);

    if (tid == 0) {
        const float value = activate(p.alpha * partial[0] + p.beta);
        data_d[batch * p.rows + row] = isnan(value) || isinf(value) ? 0.0f : value;
        checksum = checksum * 1099511628211ul ^ uint64_t(floatBitsToUint(value));
        error += abs(double(value) - double(partial[0])) * 0.001lf;
        atomicOr(flags, ~int(row) & 1 << findMSB(batch));
    }
}
