title = Velvet: the grazing angle
summary = Seen at a grazing angle, a plate turns into a mirror, while velvet's upright fibres catch the light and grow pale.
diagram = One grazing ray, two layers of height h. The plate (left) reflects part of it and bends the rest, whose path stays within about 1.34 h. The pile (right) does not bend it, so its path, h/cosθ, has no limit.
code = The function sheen returns what the fibres reflect, and the share of light that gets through them to the base. The inputs start with the light at the eye and θ = 60°. Lower both cosines and through falls toward 0. Set sin_half to 0 and the sheen vanishes; it is strongest at 1.

## Try this

step-1 = Put the sun behind you and remove the pile. What is left is matte cloth: the same strong red everywhere, a little darker where it tilts away. In Numbers, the saturation is close to 1.
step-2 = Put the pile back. The ridges, which face you, stay red, but the slopes turn pale and outshine them: slope ÷ ridge rises from 0.5 to 1.94, and the saturation falls.
step-3 = Show the sheen alone. The ridges go dark and the slopes stay bright, with no red in them. All the colour came from the base.
step-4 = Cut the pile to 0.4 mm and move the sun 65° to the side. More red shows through, and the sheen moves to where the half vector lies across the fibres. Slope ÷ ridge, which always has the light at the eye, is now 1.01.
step-5 = Use a 3 mm pile without energy conservation. The picture looks plausible, yet the largest albedo is 1.88: the cloth makes light. Also compare the paths at 89°: 1.34 in the plate, 57.3 in the pile.

## Controls

grazing-light_angle = Light direction
    .tip = How far the sun is swung to the side, seen from the lesson's viewpoint. At 0° it is behind you.
grazing-angle = Angle θ for readouts
    .tip = The angle from the surface's normal: 0° is head on, and 90° is along the surface. The picture does not change.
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

claim-critical_angle = A ray that grazes a plate with n = 1.5 enters at the critical angle: its angle from the normal inside, in degrees.
claim-longest_plate_path = Refraction caps the path in the plate: the longest from 0° to 90°, in thicknesses.
claim-schlick_grazing = At 89° the plate is nearly a mirror: one face's reflectance by Schlick's formula.
claim-exact_grazing = Fresnel's exact equations give a little less: one face's reflectance at 89°.
claim-pile_path_grazing = The pile has no such cap: its path at 89°, in heights of the pile.
claim-gain_grows = Repeated passes through the plate matter more at a grazing angle: their gain g, for τ = 0.33 head on, at the angle shown.
claim-no_sheen_head_on = Seen and lit head on, velvet has no sheen at all: the sheen at 0°.
claim-sheen_share = The sheen takes over as the cloth tilts: its share of sheen + base, at the angle shown.
claim-slope_matches_ridge = With a 0.4 mm pile, a slope is about as bright as a ridge: sheen + base at 60°, divided by that at 0°.
claim-pile_lowers_saturation = The colourless sheen dilutes the red: the traced drape's saturation without the pile, minus that with it, is above 0.
claim-never_reflects_more = The default material reflects less than it receives: its largest albedo from 0° to 90°, on a red or a white base, is below 1.
claim-furnace_default = In a white furnace, the default material on a white base makes no light: its traced brightness at 87° is below 1.
claim-furnace_raw = The furnace catches the raw lobe making light: on the red base, its traced brightness at 87° is above 1.
