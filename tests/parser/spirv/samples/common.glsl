// Shared by several shaders
float falloff(float d, float k)
{
  return exp(-k * d * d);
}
