#version 450
#extension GL_KHR_shader_subgroup_basic : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable

/*
 * Image filters and a histogram of luminance.
 *
 * Each work group loads one tile of the source image into shared memory, with a border that is
 * wide enough for the largest kernel. All threads then wait at a barrier before they read from
 * their neighbours. The result is written to the output image, and the average is used later to
 * compute the exposure for tone mapping.
 */

#define TILE_SIZE 16
#define RADIUS 2
#define BIN_COUNT 256u
#define EPSILON 1e-5

#ifndef USE_BILATERAL
#define USE_BILATERAL 1
#endif

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE, local_size_z = 1) in;
layout(constant_id = 0) const uint MODE = 0;
layout(constant_id = 1) const bool WRITE_HISTOGRAM = true;

layout(binding = 0, rgba16f) uniform readonly image2D srcImage;
layout(binding = 1, rgba16f) uniform writeonly image2D dstImage;
layout(std430, binding = 2) buffer Histogram {
    uint bins[BIN_COUNT];
    uint total;
    float values[];
} histogram;

layout(push_constant) uniform Parameters {
    ivec2 size;         // width and height of the image, in pixels
    float sigma;        // standard deviation of the Gaussian
    float threshold;    // differences above this value are treated as edges
    float minLogLum;
    float invLogRange;
    uint frameIndex;
} params;

shared vec3 tile[TILE_SIZE + 2 * RADIUS][TILE_SIZE + 2 * RADIUS];
shared uint localBins[BIN_COUNT];

// Returns the relative luminance of a linear RGB color.
float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// A simple integer hash. It is not a good random number generator, but it is fast.
uint hash(uint seed) {
    seed ^= seed >> 16u;
    seed *= 0x7a3c5d91u;
    seed ^= seed >> 13u;
    seed = (seed << 7u) | (seed >> 25u);
    return seed * 0x2f6b1e4du + 1u;
}

float random(inout uint state) {
    state = hash(state);
    return float(state & 0x00ffffffu) / 16777216.0;
}

// Maps a color to the index of its bin. Note that the first bin is reserved for black.
uint findBin(vec3 color) {
    float lum = luminance(color);
    if (lum < EPSILON) {
        return 0u;
    }
    float t = clamp((log2(lum) - params.minLogLum) * params.invLogRange, 0.0, 1.0);
    return uint(t * 254.0 + 1.0);
}

void loadTile(ivec2 origin) {
    const uint side = TILE_SIZE + 2 * RADIUS;
    for (uint i = gl_LocalInvocationIndex; i < side * side; i += TILE_SIZE * TILE_SIZE) {
        ivec2 offset = ivec2(i % side, i / side);
        // Clamp the coordinates so that we never read outside of the image.
        ivec2 coord = clamp(origin + offset - RADIUS, ivec2(0), params.size - 1);
        tile[offset.y][offset.x] = imageLoad(srcImage, coord).rgb;
    }
    memoryBarrierShared();
    barrier();
}

vec3 blur(ivec2 center) {
    vec3 sum = vec3(0.0);
    float weightSum = 0.0;
    for (int y = -RADIUS; y <= RADIUS; ++y) {
        for (int x = -RADIUS; x <= RADIUS; ++x) {
            vec3 value = tile[center.y + y][center.x + x];
            float weight = exp(-float(x * x + y * y) / (2.0 * params.sigma * params.sigma));
#if USE_BILATERAL
            // Skip samples which are too different from the current pixel.
            if (distance(value, tile[center.y][center.x]) > params.threshold) {
                continue;
            }
#endif
            sum += value * weight;
            weightSum += weight;
        }
    }
    return sum / max(weightSum, EPSILON);
}

void main() {
    uint index = gl_LocalInvocationIndex;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 center = ivec2(gl_LocalInvocationID.xy) + RADIUS;

    localBins[index] = 0u;
    loadTile(ivec2(gl_WorkGroupID.xy) * TILE_SIZE);

    vec3 result;
    switch (MODE) {
    case 0:
        result = blur(center);
        break;
    case 1:
        // Sharpen by subtracting the blurred version from the original.
        result = 2.0 * tile[center.y][center.x] - blur(center);
        break;
    default:
        result = tile[center.y][center.x];
        break;
    }

    // Add a small amount of noise to hide banding in dark areas.
    uint state = uint(pixel.x) + uint(pixel.y) * uint(params.size.x) + params.frameIndex;
    result += (random(state) - 0.5) / 255.0;

    if (all(lessThan(pixel, params.size))) {
        imageStore(dstImage, pixel, vec4(result, 1.0));
        atomicAdd(localBins[findBin(result)], 1u);
    }
    barrier();

    /* Only one thread of each subgroup needs to update the global counter. */
    if (WRITE_HISTOGRAM && localBins[index] != 0u) {
        uint count = subgroupAdd(localBins[index]);
        atomicAdd(histogram.bins[index], localBins[index]);
        if (subgroupElect()) {
            histogram.values[atomicMax(histogram.total, count) >> 2] = float(count);
        }
    }
}
