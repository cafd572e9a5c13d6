<!-- What every game shares: the room, an Epson C3 with a two-finger gripper, and a person's hand.
     A game's own equipment is added by its Table. Nothing here is stepped: it is posed, drawn and checked for contact. -->
<mujoco model="c4">
  <statistic extent="1" center="0 .3 .2"/>
  <visual>
    <global offwidth="640" offheight="480"/>
    <quality shadowsize="0" offsamples="0" numslices="20" numstacks="4" numquads="1"/>
    <map znear=".02" zfar="8"/>
    <headlight ambient=".46 .46 .46" diffuse=".32 .32 .32" specular="0 0 0"/>
  </visual>

  <default>
    <geom contype="0" conaffinity="0"/>
    <default class="obstacle"><geom conaffinity="1" group="3"/></default>
    <default class="shade"><geom rgba=".72 .73 .75 1"/></default>
    <default class="shell"><geom rgba=".96 .96 .95 1"/></default>
    <default class="trim"><geom rgba=".36 .39 .44 1"/></default>
    <default class="link"><geom contype="1" rgba=".96 .96 .95 1"/></default>
    <default class="tool"><geom contype="1" rgba=".30 .33 .38 1"/></default>
    <default class="skin"><geom type="capsule" conaffinity="1" rgba=".84 .62 .50 1"/></default>
  </default>

  <worldbody>
    <light directional="true" pos="0 1 2" dir=".25 -.45 -1" diffuse=".36 .36 .35" specular="0 0 0" castshadow="false"/>
    <geom name="table" type="box" pos="0 .3 -.1" size="2 2 .1" class="obstacle"/>
    <geom type="box" pos="0 .33 -.015" size=".62 .56 .015" rgba=".84 .84 .85 1"/>
    <geom type="plane" pos="0 -.5 0" zaxis="0 1 0" size="4 3 1" rgba=".88 .92 .97 1"/>
    <geom type="cylinder" size=".125 .0004" class="shade"/>
    <geom type="cylinder" fromto="0 0 0 0 0 .014" size=".108" class="trim"/>
    <geom type="cylinder" fromto="0 0 .014 0 0 .165" size=".085" class="shell"/>

    <body name="turret">
      <joint name="joint_1" axis="0 0 1" range="-170 170"/>
      <geom type="cylinder" fromto="0 0 .165 0 0 .173" size=".081" class="trim"/>
      <geom type="cylinder" fromto="0 0 .173 0 0 .225" size=".085" class="shell"/>
      <geom type="capsule" fromto="0 .005 .232 0 .09 .31" size=".068" class="shell"/>
      <body name="upper arm" pos="0 .1 .32">
        <joint name="joint_2" axis="1 0 0" range="-118 65"/>
        <geom type="cylinder" fromto="-.078 0 0 .078 0 0" size=".062" class="shell"/>
        <geom type="cylinder" fromto="-.083 0 0 .083 0 0" size=".044" class="trim"/>
        <geom name="upper arm" type="capsule" fromto="0 0 0 0 0 .25" size=".055" class="link"/>
        <body name="elbow" pos="0 0 .25">
          <joint name="joint_3" axis="1 0 0" range="-51 225"/>
          <geom type="cylinder" fromto="-.062 0 0 .062 0 0" size=".056" class="shell"/>
          <geom type="cylinder" fromto="-.067 0 0 .067 0 0" size=".038" class="trim"/>
          <geom type="cylinder" fromto="0 0 0 0 .09 0" size=".047" class="shell"/>
          <body name="forearm">
            <joint name="joint_4" axis="0 -1 0" range="-200 200"/>
            <geom type="cylinder" fromto="0 .09 0 0 .098 0" size=".044" class="trim"/>
            <geom name="forearm" type="capsule" fromto="0 0 0 0 .235 0" size=".040" class="link"/>
            <body name="wrist" pos="0 .25 0">
              <joint name="joint_5" axis="1 0 0" range="-135 135"/>
              <geom name="wrist" type="sphere" size=".040" class="link"/>
              <geom type="cylinder" fromto="-.041 0 0 .041 0 0" size=".022" class="trim"/>
              <geom name="flange" type="cylinder" fromto="0 0 0 0 .065 0" size=".030" class="link"/>
              <body name="gripper" pos="0 .065 0">
                <joint name="joint_6" axis="0 -1 0" range="-360 360"/>
                <geom name="gripper" type="box" pos="0 .03 0" size=".015 .03 .032" class="tool"/>
                <site name="tip" pos="0 .11 0" group="3"/>
                <body>
                  <joint name="finger_1" type="slide" axis="0 0 1"/>
                  <geom name="finger/1" type="box" pos="0 .085 .002" size=".006 .025 .002" class="tool"/>
                </body>
                <body>
                  <joint name="finger_2" type="slide" axis="0 0 -1"/>
                  <geom name="finger/2" type="box" pos="0 .085 -.002" size=".006 .025 .002" class="tool"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>

    <!-- Its origin is the point that it pinches. -->
    <body name="hand" mocap="true">
      <geom name="hand/palm" type="ellipsoid" pos=".022 .088 .044" size=".042 .052 .017" euler="8 0 -16" class="skin"/>
      <geom name="hand/index1" fromto="-.012 .060 .047 -.014 .024 .042" size=".009" class="skin"/>
      <geom name="hand/index2" fromto="-.014 .024 .042 -.012 .004 .014" size=".008" class="skin"/>
      <geom name="hand/middle1" fromto=".007 .052 .049 .004 .014 .047" size=".009" class="skin"/>
      <geom name="hand/middle2" fromto=".004 .014 .047 .006 -.002 .018" size=".008" class="skin"/>
      <geom name="hand/ring1" fromto=".026 .052 .048 .023 .014 .048" size=".009" class="skin"/>
      <geom name="hand/ring2" fromto=".023 .014 .048 .023 -.004 .028" size=".008" class="skin"/>
      <geom name="hand/little1" fromto=".045 .060 .045 .042 .030 .046" size=".008" class="skin"/>
      <geom name="hand/little2" fromto=".042 .030 .046 .040 .012 .034" size=".007" class="skin"/>
      <geom name="hand/thumb1" fromto="-.002 .100 .038 -.020 .058 .020" size=".012" class="skin"/>
      <geom name="hand/thumb2" fromto="-.020 .058 .020 -.006 .020 .008" size=".009" class="skin"/>
      <geom name="hand/wrist" fromto=".034 .125 .049 .062 .185 .058" size=".023" class="skin"/>
      <geom name="hand/sleeve" type="cylinder" fromto=".056 .172 .056 .30 .60 .12" size=".032" class="skin"
            rgba=".26 .42 .40 1"/>
    </body>
  </worldbody>
</mujoco>
