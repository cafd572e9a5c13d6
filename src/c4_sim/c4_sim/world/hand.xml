<!-- A hand and its forearm. Its origin is the point that it pinches. -->
<body name="{name}" mocap="true" childclass="{name}">
  <geom name="hand/{name}/skin/palm" type="ellipsoid" pos=".022 .088 .044" size=".042 .052 .017" euler=".1343 .0384 -.2766"/>
  <geom name="hand/{name}/skin/index1" fromto="-.012 .060 .047 -.014 .024 .042" size=".009"/>
  <geom name="hand/{name}/skin/index2" fromto="-.014 .024 .042 -.012 .004 .014" size=".008"/>
  <geom name="hand/{name}/skin/middle1" fromto=".007 .052 .049 .004 .014 .047" size=".009"/>
  <geom name="hand/{name}/skin/middle2" fromto=".004 .014 .047 .006 -.002 .018" size=".008"/>
  <geom name="hand/{name}/skin/ring1" fromto=".026 .052 .048 .023 .014 .048" size=".009"/>
  <geom name="hand/{name}/skin/ring2" fromto=".023 .014 .048 .023 -.004 .028" size=".008"/>
  <geom name="hand/{name}/skin/little1" fromto=".045 .060 .045 .042 .030 .046" size=".008"/>
  <geom name="hand/{name}/skin/little2" fromto=".042 .030 .046 .040 .012 .034" size=".007"/>
  <geom name="hand/{name}/skin/thumb1" fromto="-.002 .100 .038 -.020 .058 .020" size=".012"/>
  <geom name="hand/{name}/skin/thumb2" fromto="-.020 .058 .020 -.006 .020 .008" size=".009"/>
  <geom name="hand/{name}/skin/wrist" fromto=".034 .125 .049 .062 .185 .058" size=".023"/>
  <geom name="hand/{name}/sleeve" type="cylinder" fromto=".056 .172 .056 .30 .60 .12" size=".032" rgba=".26 .42 .40 1"/>
</body>
