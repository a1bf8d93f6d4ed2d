#version 450

// Frosted glass in shallow water, lit by a few lamps.
// Build: glslangValidator -V shader.frag -o shader.spv

layout (location = 0) in vec3 position;
layout (location = 1) in vec3 normal;
layout (location = 2) in vec2 uv;
layout (location = 0) out vec4 color;

layout (set = 0, binding = 0) uniform Scene
{
  vec4 lamps[4]; // position, and brightness in w
  vec3 eye;
  float time;
  int lampCount;
} scene;
layout (set = 0, binding = 1) uniform sampler2D frost;

float
ripple (vec2 point, float time)
{
  return 0.5 + 0.5 * sin (12.0 * length (point) - time);
}

void
main ()
{
  vec3 surface = normalize (normal);
  float light = 0.15;

  for (int i = 0; i < scene.lampCount; i++)
    {
      float facing = dot (surface, normalize (scene.lamps[i].xyz - position));

      if (facing > 0.0)
        light += facing * scene.lamps[i].w;
    }

  float rim = pow (1.0 - abs (dot (surface, normalize (scene.eye - position))), 3.0);
  vec3 glass = mix (vec3 (0.35, 0.75, 0.65), vec3 (0.9), texture (frost, uv).r);

  color = vec4 (glass * light + rim * ripple (uv, scene.time), 0.85);
}
