#version 450

//------------------------------------------------------------------------------
// Ray marching through a signed distance field, with soft shadows and fog.
//
// The scene is described by a function that returns the distance from a point
// to the nearest surface. Because no object can be closer than that, the ray
// may safely advance by the same amount at every step. When the distance gets
// very small we have a hit, and the normal is estimated from the gradient.
//
// Größen in Metern, Winkel im Bogenmaß. Les couleurs sont linéaires.
// 光线沿着距离场前进，直到碰到表面为止。法线由梯度估算。
// Луч движется вперёд, пока не достигнет поверхности.
//------------------------------------------------------------------------------

precision highp float;

layout(location = 0) in vec2 v_texcoord;
layout(location = 0) out vec4 frag_color;

layout(std140, set = 0, binding = 0) uniform FrameData
{
    mat4 inverse_view;
    vec3 sun_direction;
    vec2 resolution;
    float time;
    float fog_density;
} u_frame;

layout(set = 1, binding = 0) uniform texture2D u_noise_texture;
layout(set = 1, binding = 1) uniform sampler u_linear_sampler;

const float PI = 3.14159265359;
const int MAX_STEPS = 128;
const float MAX_DISTANCE = 100.0;

struct Material
{
    vec3 base_color;
    float roughness;
    float metallic;
};

struct Hit
{
    float distance;
    int material_id;
};

/**
 * Samples several octaves of noise. Each octave has twice the frequency and half the
 * amplitude of the one before it.
 *
 * @param p position in world space
 * @return a value in the range [0, 1]
 */
float fbm(in vec2 p)
{
    float value = 0.0;
    float amplitude = 0.5;
    for (int octave = 0; octave < 5; octave++)
    {
        value += amplitude * textureLod(sampler2D(u_noise_texture, u_linear_sampler), p, 0.0).x;
        p = mat2(1.6, 1.2, -1.2, 1.6) * p;
        amplitude *= 0.5;
    }
    return value;
}

float sd_box(vec3 p, vec3 half_size)
{
    vec3 d = abs(p) - half_size;
    return length(max(d, 0.0)) + min(max(d.x, max(d.y, d.z)), 0.0);
}

// Blends two shapes. The parameter k controls the width of the transition.
float smooth_union(float a, float b, float k)
{
    float h = max(k - abs(a - b), 0.0) / k;
    return min(a, b) - h * h * k * 0.25;
}

Hit map_scene(vec3 p)
{
    float angle = u_frame.time * PI / 8.0;
    vec3 q = p;
    q.xz = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * q.xz;
    float shape = smooth_union(sd_box(q, vec3(0.6)), length(p - vec3(0.0, 0.8, 0.0)) - 0.5, 0.3);
    float ground = p.y + 1.0 - 0.4 * fbm(p.xz * 0.01);
    return shape < ground ? Hit(shape, 1) : Hit(ground, 0);
}

// Central differences would be more accurate, but they need two more evaluations.
vec3 calculate_normal(vec3 p)
{
    const vec2 e = vec2(0.001, 0.0);
    float d = map_scene(p).distance;
    return normalize(vec3(map_scene(p + e.xyy).distance - d,
                          map_scene(p + e.yxy).distance - d,
                          map_scene(p + e.yyx).distance - d));
}

bool trace(vec3 origin, vec3 direction, out Hit hit, out float closest)
{
    float t = 0.02;
    int steps = 0;
    closest = 1.0;
    while (steps++ < MAX_STEPS && t < MAX_DISTANCE)
    {
        hit = map_scene(origin + t * direction);
        closest = min(closest, 8.0 * hit.distance / t);
        if (abs(hit.distance) <= 0.0005 * t)
        {
            hit.distance = t;
            return true;
        }
        t += hit.distance;
    }
    return false; // nothing was found, so this is the sky
}

// The diffuse and specular terms for a single directional light. All vectors must be normalized.
vec3 shade(const Material material, vec3 n, vec3 v, vec3 l)
{
    float n_dot_l = clamp(dot(n, l), 0.0, 1.0);
    float n_dot_h = clamp(dot(n, normalize(v + l)), 0.0, 1.0);
    float power = exp2(10.0 * (1.0 - material.roughness) + 1.0);
    vec3 specular = mix(vec3(0.04), material.base_color, material.metallic) * pow(n_dot_h, power);
    return (material.base_color * (1.0 - material.metallic) / PI + specular) * n_dot_l;
}

void main(void)
{
    // Convert from texture coordinates to a ray, and correct for the aspect ratio of the screen.
    vec2 uv = (v_texcoord * 2.0 - 1.0) * vec2(u_frame.resolution.x / u_frame.resolution.y, 1.0);
    vec3 origin = u_frame.inverse_view[3].xyz;
    vec3 direction = normalize(mat3(u_frame.inverse_view) * vec3(uv, -1.5));
    vec3 sky = mix(vec3(0.7, 0.8, 0.9), vec3(0.2, 0.4, 0.8), smoothstep(0.0, 0.6, direction.y));
    vec3 color = sky;

    Hit hit, blocker;
    float shadow;
    if (trace(origin, direction, hit, shadow))
    {
        vec3 position = origin + hit.distance * direction;
        vec3 normal = calculate_normal(position);
        Material material = Material(vec3(0.8, 0.3, 0.1), 0.35, 1.0);
        if (hit.material_id == 0)
            material = Material(vec3(mod(floor(position.x) + floor(position.z), 2.0)), 0.9, 0.0);
        else if (fwidth(hit.distance) > 10.0)
            discard;

        // Move the origin slightly off the surface, otherwise it will shadow itself.
        trace(position + 0.01 * normal, u_frame.sun_direction, blocker, shadow);
        color = shade(material, normal, -direction, u_frame.sun_direction) * max(shadow, 0.0);
        color = mix(sky, color, exp(-u_frame.fog_density * hit.distance));
    }

    // Apply gamma correction last, after all lighting has been accumulated in linear space.
    frag_color = vec4(pow(color / (color + 1.0), vec3(1.0 / 2.2)), 1.0);
}
