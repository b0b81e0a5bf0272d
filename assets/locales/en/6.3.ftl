title = Leaf: a second surface
summary = Light that enters a thin sheet can leave by the far side. How much does depends on the thickness, which alone draws a leaf's veins.
diagram = Drag the leaf's far surface. The first surface reflects a share F, and the bars show how much red, green and blue gets through. A little goes back and forth (dashed) and adds to that. The rays are slanted only to keep them apart.
code = Three shares multiply: in, across and out. At no thickness only the two surfaces take anything. Go up to the midrib's 6.6, and blue goes first, then red.

## Try this

step-1 = Thin the leaf. It turns very pale, and only the thick veins stay clearly green. The amber graph on the leaf, which is its thickness along the white line, flattens.
step-2 = Thicken the leaf. It turns a dark, deep green, and the midrib, the tallest peak of the amber graph, goes nearly black. Drag the line's ends to measure other veins.
step-3 = Take the exit surface away. The leaf goes black, although the sun is still behind it: light that enters can no longer leave.
step-4 = Remove the chlorophyll. The veins vanish with the green, because thickness no longer matters. T is not quite 1: the two surfaces still reflect.
step-5 = In that clear leaf, count only the first pass. T falls to 0.96², for the round trips added just 0.16%. This step is in the figures and the diagram only: the picture cannot show so little.

## Controls

backlit-from_x = Line start, across
    .tip = How far the line's start is from the midrib, in lengths of the blade. You can also drag it in the picture.
backlit-from_y = Line start, along
    .tip = Where the line starts, from 0 at the blade's base to 1 at its tip. You can also drag it in the picture.
backlit-to_x = Line end, across
    .tip = How far the line's end is from the midrib, in lengths of the blade. You can also drag it in the picture.
backlit-to_y = Line end, along
    .tip = Where the line ends, from 0 at the blade's base to 1 at its tip. You can also drag it in the picture.

## Numbers

quantity-transmittance = Transmittance T
quantity-colour = Colour
quantity-optical_depth = Optical depth τ
quantity-magnification = Magnification
quantity-along_line = Along the line
quantity-thickness = Thickness
quantity-one_pass = exp(−τ)
quantity-round_trips = Gain from round trips
label-thickness = Thickness
band-line = White light after the leaf, from the line's start to its end; plain white is off the blade
table-by_thickness = Transmittance by thickness
    .tip = Red, green and blue at the present settings. exp(−τ) is what one crossing leaves; T also counts the two surfaces, which take about 8% of that.
plot-line_thickness = Thickness along the line
    .tip = Drag the line's ends in the picture. The midrib makes the tallest peak, the side veins lower ones, and the fine net small bumps. Distances are those on a real blade, 7 cm long.
plot-line_transmittance = Transmittance along the line
    .tip = Each peak in thickness is a dip here. Blue falls by the largest factor and green by the smallest, so the veins are both darker and greener.

## Claims

headline-veins_are_darker = Thickness alone draws the veins.
headline-clear_sheet = Even a clear sheet loses 8% at its surfaces.
headline-no_exit_no_light = Without a second surface, nothing gets through.

claim-transmittance = A leaf transmits green best, and less of every colour as it thickens: T at this thickness, in this channel.
claim-head_on = Head on, the share F₀ that a surface of index 1.5 reflects is 0.04.
claim-clear_sheet = With all passes counted, the share that a clear sheet transmits is (1 − F)/(1 + F).
claim-extra_passes = At 0.2 mm the extra passes hardly matter: what they add, in percent of the first pass, is below 0.1.
claim-no_exit_no_light = With no exit surface, T is exactly 0 in every channel.
claim-reflection_remains = With no exit surface, the traced share that is reflected head on is still about 0.04. The rough surface loses a little of it.
claim-veins_are_darker = In a picture of the backlit leaf, the veins' green brightness divided by the blade's is below 1.
claim-margin_is_brighter = In that picture, the thin margin's green brightness divided by the blade's is above 1.
claim-outline_ratio = In that picture, the blade's length divided by its width is 1.42.

## Code

code-transmittance = thickness is in millimetres, and sigma per millimetre. The light arrives head on.
code-transmittance-reflected = F, the share that one surface reflects.
code-transmittance-entered = In: the rest enters.
code-transmittance-one_pass = Across: exp(−τ), as in lesson 6.1.
code-transmittance-left = Out: the share that the second surface lets go, if there is one.
code-transmittance-first_pass = The three shares multiply.
code-transmittance-gain = g, from the function below.
code-transmittance-through = T. The gain counts only with all passes on.
code-passes_gain = Light that the second surface reflects gets another chance.
code-passes_gain-round_trip = r: two more crossings and two reflections.
code-passes_gain-all_trips = The geometric series 1 + r + r² + …
input-times_nominal = Thickness ÷ nominal
