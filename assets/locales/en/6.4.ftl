title = Velvet: the grazing angle
summary = Seen at a grazing angle, a plate turns into a mirror, while velvet's upright fibres catch the light and shine.
diagram = Drag the ray or the pile's height h. The plate (left) reflects the share F and bends the rest, whose path stays within 1.34 h. The pile (right) does not bend it, so its path, h/cosθ, has no limit.
code = The numbers are for the light at the eye, and for the control Angle θ. At 0° the sheen vanishes. Toward 90° it peaks, and nothing gets through to the base.

## Try this

step-1 = Bare cloth is brightest where it faces you. Add the pile, and that turns round: the ridges of the folds darken, and their slopes get bright rims. That is the look of velvet.
step-2 = Bleach the fibres. The slopes turn white, while the ridges stay red: the rims were light from the fibres, and the red between them comes from the cloth below.
step-3 = With those white fibres, show the sheen alone, as if the cloth below were black. The red is gone, the ridges go dark, and the slopes keep their sheen.
step-4 = Grow the pile. It hides the cloth even head on, so the ridges go from bright red to nearly black, and the slopes stand out far more.
step-5 = Turn the glass plate. Seen nearly head on, it is a window. At 80° it is a narrow mirror, filled with the curtain's red reflection. The path inside it has grown by less than a third.
step-6 = Switch the correction for energy off. The cloth now reflects more light than it receives at some angles. This step is in the figures only: the picture still looks plausible, which is why we measure.

## Controls

grazing-light_angle = Light direction
    .tip = How far the floodlight is swung to the side, seen from the lesson's viewpoint. At 0° it is behind you.
grazing-angle = Angle θ
    .tip = The angle from the surface's normal: 0° is head on, and 90° is along the surface. It turns the plate, and sets the diagram's ray and the readouts.
grazing-pile = Pile
    .tip = Switch it off to remove the fibres and leave the matte base.
grazing-sheen_only = Sheen only
    .tip = Make the base black, so that only the light from the fibres is left.

## Numbers

quantity-plate_fresnel = Plate's reflectance (Schlick)
quantity-plate_path = Path in the plate ÷ h
quantity-pile_path = Path in the pile ÷ h
quantity-sheen_share = Sheen share
quantity-slope_over_ridge = Slope (60°) ÷ ridge
quantity-saturation = Drape's saturation
quantity-largest_albedo = Largest albedo
quantity-angle = θ
quantity-cosine = cosθ
quantity-path = Path ÷ h
quantity-sheen = Sheen
quantity-base = Base
quantity-brightness = Relative value
quantity-ridge_brightness = Ridge's brightness
label-tilts = Drape's tilts
label-plate = Plate
label-pile = Pile
label-sheen = Sheen
label-base = Base
table-by_angle = Velvet by angle
    .tip = The model with the light at the eye, before any correction for energy. Base is its brightest channel, and the sheen share is sheen ÷ (sheen + base).
plot-brightness = Reflection against angle
    .tip = The plate's reflectance, and velvet's sheen and base with the light at the eye. The bars count the drape's pixels by their tilt from the eye, with the tallest scaled to 1: they show which parts of the curves you are looking at.
plot-paths = Path against angle
    .tip = The length of one crossing, in heights of the layer, on a logarithmic axis. Refraction holds the plate's to about 1.34; the pile's grows without limit.

## Claims

headline-longest_plate_path = However you tilt a plate, the path inside stays short.
headline-sheen_share = On a slope, most of velvet's light is sheen.
headline-furnace_raw = A formula can look right and still make light.

claim-critical_angle = A ray that grazes a plate with n = 1.5 enters at the critical angle: its angle from the normal inside, in degrees.
claim-longest_plate_path = Refraction caps the path in the plate: the longest from 0° to 90°, in thicknesses.
claim-schlick_grazing = At 89° the plate is nearly a mirror: one face's reflectance by Schlick's formula.
claim-exact_grazing = Fresnel's exact equations give a little less: one face's reflectance at 89°.
claim-pile_path_grazing = The pile has no such cap: its path at 89°, in heights of the pile.
claim-gain_grows = Repeated passes through the plate matter more at a grazing angle: their gain g, for τ = 0.33 head on, at the angle shown.
claim-no_sheen_head_on = Seen and lit head on, velvet has no sheen at all: the sheen at 0°.
claim-sheen_share = The sheen takes over as the cloth tilts: its share of sheen + base, at the angle shown.
claim-slope_matches_ridge = With a 0.4 mm pile, a slope is about as bright as a ridge: sheen + base at 60°, divided by that at 0°.
claim-pile_lowers_saturation = A colourless sheen dilutes the red: the traced drape's saturation without the pile, minus that with white fibres, is above 0.
claim-never_reflects_more = The default material reflects less than it receives: its largest albedo from 0° to 90°, on a red or a white base, is below 1.
claim-furnace_default = In a white furnace, the default material on a white base makes no light: its traced brightness at 87° is below 1.
claim-furnace_raw = The furnace catches the raw lobe making light: on the red base, its traced brightness at 87° is above 1.

## Code

code-sheen = height is in millimetres. sin_half belongs to the direction midway between the eye and the light.
code-sheen-path = The mean of the ways in and out, 1/cosθ each, in heights of the pile.
code-sheen-through = x, the share of rays that miss every fibre and reach the base.
code-sheen-reflected = A fibre's Fresnel reflectance. It stands upright, so the sine takes the cosine's place.
code-sheen-lobe = The fifth power: fibres shine only when seen from the side.
code-sheen-sheen = The rays that do meet a fibre, times what it sends back, with a gain of 25 and an albedo of 0.8.
