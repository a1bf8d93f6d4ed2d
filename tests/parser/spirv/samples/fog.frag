#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
struct Light { vec3 position; float range; vec3 color; };
layout(set = 0, binding = 1) uniform Scene { int count; Light lights[8]; } ubo;
layout(set = 1, binding = 0) uniform sampler2D albedo;
layout(push_constant) uniform Push { float density; };
layout(location = 0) in vec3 world;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

void main()
{
  vec3 sum = vec3(0.0);
  for (int i = 0; i < ubo.count; i++) {
    float d = distance(world, ubo.lights[i].position);
    if (d > ubo.lights[i].range)
      continue;
    sum += ubo.lights[i].color * falloff(d, density);
  }
  color = texture(albedo, uv) * vec4(sum, gl_FragCoord.z);
}
