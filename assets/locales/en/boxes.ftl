## Controls

boxes-paths = Paths a pixel, M
    .tip = How many paths each pixel averages. More paths give less noise and take longer.
boxes-bounces = Bounce limit
    .tip = The most surfaces that a path may bounce off. 1 gives direct light only. A limit loses the light of longer paths, which is a bias.
boxes-turning = Sampling
    .tip = How a path samples its next direction. Cosine-weighted sampling favours directions near the normal; uniform sampling treats all alike. Both give the same mean.
boxes-boxes = Boxes
    .tip = How many white boxes stand on the ground. More boxes make more gaps for light to bounce in.
boxes-sky_strength = Sky strength
    .tip = Multiplies the sky's brightness. At 0 the sun is the only light.
boxes-sun_azimuth = Sun azimuth
    .tip = Moves the sun around the boxes, and the shadows with it.
boxes-eye_azimuth = Eye azimuth
    .tip = Moves the lesson's viewpoint around the boxes. The tables are measured from there.
boxes-eye_elevation = Eye elevation
    .tip = How high the viewpoint stands, as an angle above the horizontal. At 90° it looks straight down.
boxes-sun_elevation = Sun elevation
    .tip = The sun's height above the horizon. A lower sun casts longer shadows.
choice-cosine = Cosine-weighted
choice-uniform = Uniform

## Panes

pane-one_path = One path
pane-mean = Mean, M = { $samples }

## Numbers

quantity-paths = M
quantity-mean = Mean
quantity-rms_error = RMS error
